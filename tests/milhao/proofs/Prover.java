import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Compiles as Java 8 and runs the Main.java of each package named, and writes down the outcome. */
public class Prover {
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();

    public static void main(String[] packages) throws Exception {
        COMPILER.run(null, null, null, "-proc:none", "-d", ".", "Jdk.java");
        // Compiling all together is far quicker. Those that are rejected drop out, until none is.
        List<String> left = new ArrayList<>(List.of(packages));
        Map<String, String> outcomes = new HashMap<>();
        do {
            outcomes.putAll(compile(left));
        } while (left.removeAll(outcomes.keySet()));
        for (String name : packages) {
            String outcome = left.contains(name) ? run(name) : outcomes.get(name);
            Files.writeString(Path.of(name, "outcome"), outcome);
        }
    }

    /** The compiler's first complaint about each package that it rejects. */
    private static Map<String, String> compile(List<String> packages) throws Exception {
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        List<String> options = List.of("--release", "8", "-proc:none", "-cp", ".");
        try (StandardJavaFileManager files =
                COMPILER.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            File[] mains = packages.stream().map(p -> new File(p, "Main.java")).toArray(File[]::new);
            var sources = files.getJavaFileObjects(mains);
            COMPILER.getTask(null, files, diagnostics, options, null, sources).call();
        }
        Map<String, String> rejections = new HashMap<>();
        for (var found : diagnostics.getDiagnostics()) {
            if (found.getKind() == Diagnostic.Kind.ERROR) {
                String name = new File(found.getSource().toUri()).getParentFile().getName();
                rejections.putIfAbsent(name, found.getCode().replace("compiler.err.", "rejected "));
            }
        }
        return rejections;
    }

    private static String run(String name) throws Exception {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true));
        try (URLClassLoader loader = new URLClassLoader(new URL[] {Path.of("").toUri().toURL()})) {
            Object noArguments = new String[0];
            Class<?> program = loader.loadClass(name + ".Main");
            program.getMethod("main", String[].class).invoke(null, noArguments);
        } catch (InvocationTargetException thrown) {
            return "throws " + thrown.getCause().getClass().getSimpleName();
        }
        return printed.size() == 0 ? "compiles" : "prints " + printed.toString().trim();
    }
}
