import com.sun.source.util.JavacTask;
import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.util.*;
import javax.tools.ToolProvider;

/** Prints `java_additions.txt`. Run it with the newest JDK, which knows every older library. */
public class ListAdditions {
    static final String PACKAGES = """
        java.io java.lang java.math java.nio.charset java.nio.file java.text java.time java.util
        java.util.concurrent java.util.function java.util.random java.util.regex java.util.stream""";

    public static void main(String[] args) {
        System.out.println("# A version of Java, a class, and the members that the class gained in that version.");
        System.out.println("# A class with no members is itself new. ListAdditions.java, in the tests, prints this.");
        Map<String, Set<String>> before = library(8);
        for (int version = 9; version <= Runtime.version().feature(); version++) {
            Map<String, Set<String>> now = library(version);
            for (String type : now.keySet()) {
                Set<String> words = new TreeSet<>();
                for (String member : before.containsKey(type) ? now.get(type) : Set.<String>of()) {
                    if (!before.get(type).contains(member)) words.add(member.split("\\(")[0]);
                }
                if (!before.containsKey(type) || !words.isEmpty()) {
                    System.out.println((version + " " + type + " " + String.join(" ", words)).strip());
                }
            }
            before = now;
        }
    }

    /** Each public class of that release, with the signatures of its members, inherited ones too. */
    static Map<String, Set<String>> library(int release) {
        List<String> options = List.of("--release", "" + release, "-Xlint:-options");
        var task = (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, null, null, options, null, null);
        Elements elements = task.getElements();
        Map<String, Set<String>> library = new TreeMap<>();
        for (String name : PACKAGES.split("\\s+")) {
            PackageElement found = elements.getPackageElement(name);
            if (found != null) add(found, elements, library);
        }
        return library;
    }

    static void add(Element parent, Elements elements, Map<String, Set<String>> library) {
        for (TypeElement type : ElementFilter.typesIn(parent.getEnclosedElements())) {
            if (!type.getModifiers().contains(Modifier.PUBLIC)) continue;
            Set<String> members = library.computeIfAbsent(type.toString(), name -> new TreeSet<>());
            for (Element member : elements.getAllMembers(type)) {
                if (member.getModifiers().contains(Modifier.PUBLIC) && !(member instanceof TypeElement)) {
                    members.add(member.toString().replaceFirst("^<.*?>(?=\\w)", ""));
                }
            }
            add(type, elements, library);
        }
    }
}
