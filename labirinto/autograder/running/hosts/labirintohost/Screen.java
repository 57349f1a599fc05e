package labirintohost;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UnsupportedEncodingException;
import java.nio.charset.StandardCharsets;

/** What the program has shown in this turn, on System.out, on System.err and in dialogs. */
final class Screen extends OutputStream {
    private static final int MOST_BYTES = 200_000;

    private final Game game;
    private final ByteArrayOutputStream shown = new ByteArrayOutputStream();

    Screen(Game game) {
        this.game = game;
    }

    PrintStream printer() {
        try {
            return new PrintStream(this, false, "UTF-8");
        } catch (UnsupportedEncodingException impossible) {
            throw new AssertionError(impossible);
        }
    }

    int size() {
        return shown.size();
    }

    /** Empties the screen, and tells what was on it. */
    String take() {
        String text = new String(shown.toByteArray(), StandardCharsets.UTF_8);
        shown.reset();
        return text;
    }

    void show(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        write(bytes, 0, bytes.length);
    }

    @Override
    public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        game.leaveIfOver();
        shown.write(bytes, offset, Math.min(length, MOST_BYTES));
        game.tracer.printed(bytes, offset, Math.min(length, MOST_BYTES));
        if (shown.size() >= MOST_BYTES) {
            game.end("flooded");
        }
    }
}
