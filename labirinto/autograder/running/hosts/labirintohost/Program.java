package labirintohost;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The student's classes. Each run loads them anew, so that no static field outlives a game. */
final class Program implements Runnable {
    private final Path classes;
    private final String mainClass;
    private final Path data;
    private final Map<String, byte[]> bytecode = new HashMap<>();

    Program(Path root, String folderOfClasses, String mainClass) {
        this.classes = root.resolve(folderOfClasses);
        this.mainClass = mainClass;
        this.data = root.resolve("files");
    }

    @Override
    public void run() {
        try {
            ClassLoader loader = new Loader();
            Thread.currentThread().setContextClassLoader(loader);
            callMain(loader.loadClass(mainClass));
        } catch (InvocationTargetException wrapper) {
            Game.current().crash(wrapper.getCause());
        } catch (ReflectiveOperationException | Error thrown) {
            Game.current().crash(thrown);
        }
    }

    /** Since Java 25, main needs to be neither static nor public, nor to take arguments. */
    private static void callMain(Class<?> type) throws ReflectiveOperationException {
        Method main;
        Object[] arguments = {new String[0]};
        try {
            main = type.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException absent) {
            main = type.getDeclaredMethod("main");
            arguments = new Object[0];
        }
        main.setAccessible(true);
        main.invoke(Modifier.isStatic(main.getModifiers()) ? null : instance(type), arguments);
    }

    private static Object instance(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    /** The bytes of one of the student's classes, or null for anyone else's. */
    private synchronized byte[] bytecodeOf(String name) throws IOException {
        if (!bytecode.containsKey(name)) {
            Path file = classes.resolve(name.replace('.', '/') + ".class");
            bytecode.put(name, Files.exists(file) ? Files.readAllBytes(file) : null);
        }
        return bytecode.get(name);
    }

    private static String comparable(String path) {
        return path.replace('\\', '/').toLowerCase(Locale.ROOT);
    }

    final class Loader extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            try {
                byte[] bytes = bytecodeOf(name);
                if (bytes == null) {
                    return getParent().loadClass(name);
                }
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
            } catch (IOException unreadable) {
                throw new ClassNotFoundException(name, unreadable);
            }
        }

        /** Each build tool has its own folder for resources, so any folder will do. */
        @Override
        protected URL findResource(String name) {
            try (Stream<Path> files = Files.walk(data)) {
                for (Path file : (Iterable<Path>) files::iterator) {
                    if (comparable(file.toString()).endsWith(comparable("/" + name))) {
                        return file.toUri().toURL();
                    }
                }
                return null;
            } catch (IOException unreadable) {
                return null;
            }
        }
    }
}
