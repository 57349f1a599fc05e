package labirintohost;

import java.util.ArrayList;
import java.util.List;

/** A call in progress in a traced program. The calls added to each method report to it. */
public final class Frame {
    /** A line is sent as one number: its file's index times this, plus its own number. */
    static final int LINES_PER_FILE = 1_000_000;

    final Frame caller;
    final String function;
    /** The local variables, by slot. An unused slot holds null. */
    final List<Variable> locals = new ArrayList<>();
    /** The current line. At first it is the caller's line, which assigns the parameters. */
    int line;
    boolean hasLeft;

    private final Tracer tracer;
    private final int file;

    Frame(Tracer tracer, Frame caller, String function, int file) {
        this.tracer = tracer;
        this.caller = caller;
        this.function = function;
        this.file = file;
        this.line = caller == null ? 0 : caller.line;
    }

    public static Frame enter(Class<?> owner, String method, int file) {
        return Game.current().tracer.enter(owner, method, file);
    }

    /** Records that a line starts. Only the first `slots` slots hold variables in scope. */
    public void line(int number, int slots) {
        synchronized (tracer) {
            while (locals.size() > slots) {
                locals.remove(locals.size() - 1);
            }
            line = file * LINES_PER_FILE + number;
            tracer.ran(this);
        }
    }

    public void stored(Object value, int slot, String name) {
        synchronized (tracer) {
            while (locals.size() <= slot) {
                locals.add(null);
            }
            Variable variable = new Variable(function + "." + name, value, name.equals("this"));
            locals.set(slot, variable);
            tracer.wroteLocal(this, variable);
        }
    }

    public void leave() {
        tracer.leave(this);
    }

    static final class Variable {
        final String name;
        final Object value;
        final boolean isThis;

        Variable(String name, Object value, boolean isThis) {
            this.name = name;
            this.value = value;
            this.isThis = isThis;
        }
    }
}
