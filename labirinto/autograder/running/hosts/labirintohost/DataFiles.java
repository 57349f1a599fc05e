package labirintohost;

import java.io.File;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.Paths;

/**
 * Finds a file as Windows does, whatever its case or slashes. Every path in the program is passed
 * through here.
 */
public final class DataFiles {
    private DataFiles() {}

    public static String find(String name) {
        if (name == null || new File(name).exists()) {
            return name;
        }
        return inAnyCase(new File(name.replace('\\', '/'))).getPath();
    }

    public static File find(File file) {
        return file == null ? null : new File(find(file.getPath()));
    }

    public static Path find(Path path) {
        return path == null ? null : Paths.get(find(path.toString()));
    }

    /**
     * Returns anything that is not a path unchanged, such as an object of the student's own class
     * named `File`.
     */
    public static <T> T find(T other) {
        return other;
    }

    /** Every text is UTF-8 here, whichever encoding the program asks for. */
    public static Charset utf8(Charset asked) {
        return StandardCharsets.UTF_8;
    }

    public static String utf8(String asked) {
        return "UTF-8";
    }

    private static File inAnyCase(File file) {
        if (file.exists()) {
            return file;
        }
        File folder = file.getParentFile() == null ? null : inAnyCase(file.getParentFile());
        String[] names = (folder == null ? new File(".") : folder).list();
        for (String name : names == null ? new String[0] : names) {
            if (name.equalsIgnoreCase(file.getName())) {
                return new File(folder, name);
            }
        }
        return new File(folder, file.getName());
    }
}
