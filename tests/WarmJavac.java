import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import javax.tools.ToolProvider;

/**
 * Runs javac once for each line of input, which holds its arguments with tabs between them.
 *
 * <p>Each answer is a line with javac's status, what it printed (in Base64), and the request.
 */
public class WarmJavac {
    public static void main(String[] args) throws Exception {
        BufferedReader requests =
                new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            int status = ToolProvider.getSystemJavaCompiler().run(null, out, out, line.split("\t"));
            String printed = Base64.getEncoder().encodeToString(out.toByteArray());
            System.out.print(status + "\t" + printed + "\t" + line + "\n");
            System.out.flush();
        }
    }
}
