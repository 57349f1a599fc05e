package labirintohost;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the student's own lines in a stack trace. Each is one number, as in {@link Frame}. */
final class SourceLines {
    private static final Map<String, Integer> FILE_OF_CLASS = new HashMap<>();

    private SourceLines() {}

    /** Each line of the list has the index of a source file, a space, and a class of that file. */
    static void load(Path list) throws IOException {
        for (String line : Files.readAllLines(list)) {
            String[] fields = line.split(" ");
            FILE_OF_CLASS.put(fields[1], Integer.valueOf(fields[0]));
        }
    }

    /** The line that is running in this thread, and the line of its caller if it has one. */
    static List<Integer> ofThisCall() {
        List<Integer> lines = new ArrayList<>();
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            Integer file = FILE_OF_CLASS.get(frame.getClassName());
            if (file != null && frame.getLineNumber() > 0 && lines.size() < 2) {
                lines.add(file * Frame.LINES_PER_FILE + frame.getLineNumber());
            }
        }
        return lines;
    }
}
