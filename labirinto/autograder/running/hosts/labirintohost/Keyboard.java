package labirintohost;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** Replaces System.in. Like a terminal, it delivers one line at a time, and each starts a turn. */
final class Keyboard extends InputStream {
    private static final int MOST_POLLS = 20;

    private ByteArrayInputStream line = new ByteArrayInputStream(new byte[0]);
    private int polls;
    private boolean closed;

    @Override
    public int read() throws IOException {
        return typed().read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        return length == 0 ? 0 : typed().read(buffer, offset, length);
    }

    /** A program that keeps asking whether a key was typed is waiting for one. */
    @Override
    public int available() throws IOException {
        if (line.available() == 0 && ++polls > MOST_POLLS) {
            typed();
        }
        return line.available();
    }

    /** Closing one Scanner ends the input of all, as it does outside the host. */
    @Override
    public void close() {
        closed = true;
    }

    private ByteArrayInputStream typed() throws IOException {
        if (closed) {
            throw new IOException("Stream closed");
        }
        if (line.available() == 0) {
            polls = 0;
            String text = Game.current().nextLine().concat(System.lineSeparator());
            line = new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
        }
        return line;
    }
}
