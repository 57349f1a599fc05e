"""The names of the files and folders in a graded folder."""

# What the teacher reads.
REPORT = "index.html"
TABLE = "notas.csv"
UNPACKED = "envios"  # a folder for each student
SET_ASIDE = "guardados"  # files that a person changed, and that we would otherwise overwrite

# What the teacher uploads to Moodle.
WORKSHEET = "planilha.csv"
GRADES_ONLY = "planilha-so-notas.csv"
FEEDBACK = "feedback.zip"

# What all those are made from.
RESULTS = "resultados.json"
DECISIONS = "decisoes.json"

# What only this program reads.
HIDDEN = ".labirinto"
PICTURES = f"{HIDDEN}/figuras"
LEDGER = f"{HIDDEN}/moodle.json"
LOG = f"{HIDDEN}/escritos.json"
INDEX = ".labirinto"  # this file in `UNPACKED` lists the students, and marks that folder as ours
