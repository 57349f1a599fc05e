"""From a platform's download to one folder of files for each student."""
