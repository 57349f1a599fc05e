package harness;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** The JDK's own tools, for the proofs that are about them. Files go in the working folder. */
public class Jdk {
    private static final Path BIN = Path.of(System.getProperty("java.home"), "bin");

    public static boolean has(String program) {
        return Files.exists(BIN.resolve(program)) || Files.exists(BIN.resolve(program + ".exe"));
    }

    /** Whether the tool succeeds. */
    public static boolean tool(String name, String... arguments) {
        PrintWriter quiet = new PrintWriter(Writer.nullWriter());
        return ToolProvider.findFirst(name).orElseThrow().run(quiet, quiet, arguments) == 0;
    }

    /** Whether javac accepts the source in a file of that name. */
    public static boolean compile(String name, String source) throws IOException {
        write(name + ".java", source);
        return tool("javac", "--release", "8", name + ".java");
    }

    /** What the java command prints, or "failed". */
    public static String java(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.add(0, BIN.resolve("java").toString());
        Process process = new ProcessBuilder(command).start();
        String printed = new String(process.getInputStream().readAllBytes());
        return process.waitFor() == 0 ? printed : "failed";
    }

    /** The source of a program that prints "oi". */
    public static String greeter(String name) {
        return "public class " + name
                + " { public static void main(String[] args) { System.out.print(\"oi\"); } }";
    }

    public static String magicNumber(String file) throws IOException {
        return Integer.toHexString(ByteBuffer.wrap(Files.readAllBytes(Path.of(file))).getInt());
    }

    public static void write(String file, String text) throws IOException {
        Files.writeString(Path.of(file), text);
    }

    public static String read(String file) throws IOException {
        return Files.readString(Path.of(file));
    }

    public static boolean exists(String file) {
        return Files.exists(Path.of(file));
    }

    public static void delete(String file) throws IOException {
        Files.delete(Path.of(file));
    }
}
