package labirintohost;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Plays a program again and again in one JVM.
 *
 * <p>Each line of input asks for a game, with tabs between its fields: "plain" or "traced", a seed,
 * the milliseconds that a turn may take, a locale, the files to change for this game, and the
 * lines to type. Each line of output is a game, in JSON.
 */
public final class Host {
    private static final PrintStream REPLIES = System.out;

    private Host() {}

    /** The arguments are the folder that holds classes and data files, and the main class. */
    public static void main(String[] args) throws IOException, InterruptedException {
        Path root = Paths.get(args[0]);
        SourceLines.load(root.resolve("classes.txt"));
        Program plain = new Program(root, "plain", args[1]);
        Program traced = new Program(root, "traced", args[1]);
        BufferedReader requests =
                new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        Runtime.getRuntime().addShutdownHook(new ShutdownHook());
        reply("ready");
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            List<String> fields = Arrays.asList(line.split("\t", -1));
            Map<Path, byte[]> originals = replace(changedFiles(root, fields.get(4)));
            Program program = fields.get(0).equals("traced") ? traced : plain;
            if (!originals.isEmpty()) {
                program = new Program(root, fields.get(0), args[1]); // with no class in its cache
            }
            Locale.setDefault(Locale.forLanguageTag(fields.get(3)));
            Game game = Game.begin(Long.parseLong(fields.get(1)), fields.subList(5, fields.size()));
            boolean clean = Watchdog.watch(game, program, Long.parseLong(fields.get(2)));
            replace(originals);
            reply(game.transcript(clean));
            if (!clean) {
                break;
            }
        }
        Runtime.getRuntime().halt(0);
    }

    /** The field holds each file's path and content, in Base64, with spaces between them. */
    private static Map<Path, byte[]> changedFiles(Path root, String field) {
        Map<Path, byte[]> files = new HashMap<>();
        String[] words = field.split(" ");
        for (int index = 1; index < words.length; index += 2) {
            byte[] name = Base64.getDecoder().decode(words[index - 1]);
            Path file = root.resolve(new String(name, StandardCharsets.UTF_8));
            files.put(file, Base64.getDecoder().decode(words[index]));
        }
        return files;
    }

    /** Overwrites the files, and returns their previous contents. */
    private static Map<Path, byte[]> replace(Map<Path, byte[]> files) throws IOException {
        Map<Path, byte[]> originals = new HashMap<>();
        for (Map.Entry<Path, byte[]> file : files.entrySet()) {
            originals.put(file.getKey(), Files.readAllBytes(file.getKey()));
            Files.write(file.getKey(), file.getValue());
        }
        return originals;
    }

    private static synchronized void reply(String line) {
        byte[] bytes = (line + "\n").getBytes(StandardCharsets.UTF_8);
        REPLIES.write(bytes, 0, bytes.length);
        REPLIES.flush();
    }

    /** Sends the transcript if the program exits in a way that the host does not intercept. */
    private static final class ShutdownHook extends Thread {
        @Override
        public void run() {
            Game.current().end("finished");
            reply(Game.current().transcript(false));
        }
    }
}
