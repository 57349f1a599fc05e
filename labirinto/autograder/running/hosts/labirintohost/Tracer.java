package labirintohost;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Records, turn by turn, what a traced program reports. A plain program reports nothing. */
public final class Tracer {
    private static final int MOST_EVENTS = 5000; // lines, or writes, of one turn
    private static final int MOST_FRAMES = 20;

    private final List<Object> turns = new ArrayList<>();
    private final Deque<Integer> lines = new ArrayDeque<>();
    private final Deque<Write> writes = new ArrayDeque<>();
    private final List<Object> prints = new ArrayList<>();
    private final Inspector inspector = new Inspector();
    /** The classes in use, with their names. Reading any other's fields would initialize it. */
    private final Map<Class<?>, String> classes = new LinkedHashMap<>();
    private final Map<String, Integer> files = new HashMap<>(); // by the name of a class
    private Frame current;
    private StringBuilder printed;
    private int printingLine = -1;

    public static void wroteStatic(Class<?> owner, String name) {
        Game.current().tracer.wrote(owner, null, name);
    }

    public static void wroteField(Object target, String name) {
        Game.current().tracer.wrote(target.getClass(), target, name);
    }

    public static void storeItem(int[] array, int index, int value) {
        array[index] = value;
        if (array.length <= Inspector.LONGEST_ARRAY) {
            Game.current().tracer.record(array, null, "[" + index + "]", value);
        }
    }

    synchronized Frame enter(Class<?> owner, String method, int file) {
        files.put(owner.getName(), file);
        // The last frame to leave stays current, so that its variables are there at the end.
        Frame caller = current == null || current.hasLeft ? null : current;
        current = new Frame(this, caller, use(owner) + "." + method, file);
        return current;
    }

    synchronized void leave(Frame frame) {
        frame.hasLeft = true;
        current = frame.caller == null ? frame : frame.caller;
    }

    synchronized void ran(Frame frame) {
        current = frame;
        keep(lines, frame.line);
    }

    synchronized void wroteLocal(Frame frame, Frame.Variable variable) {
        current = frame;
        if (variable.isThis) {
            inspector.labelOf(variable.value);
        } else {
            record(null, "", variable.name, variable.value);
        }
    }

    synchronized void printed(byte[] bytes, int offset, int length) {
        if (current == null) {
            return;
        }
        if (current.line != printingLine) {
            printingLine = current.line;
            printed = new StringBuilder();
            prints.add(Arrays.<Object>asList(printingLine, printed));
        }
        printed.append(new String(bytes, offset, length, StandardCharsets.UTF_8));
    }

    /** Closes a turn, at a read or at the end. With no crash, the argument is null. */
    synchronized void closeTurn(Throwable crash) {
        if (current == null) {
            return;
        }
        Inspector.Snapshot variables = variables();
        List<Object> stack = crash == null ? stack() : stackOf(crash);
        turns.add(
                Arrays.asList(
                        new ArrayList<>(lines),
                        new ArrayList<>(prints),
                        namedWrites(variables),
                        variables.values,
                        stack.subList(0, Math.min(stack.size(), MOST_FRAMES))));
        lines.clear();
        prints.clear();
        writes.clear();
        printingLine = -1;
    }

    synchronized List<Object> turns() {
        return turns;
    }

    private String use(Class<?> type) {
        if (!classes.containsKey(type)) {
            classes.put(type, Inspector.nameOf(type));
        }
        return classes.get(type);
    }

    private synchronized void wrote(Class<?> type, Object target, String name) {
        Field field = inspector.fieldsOf(type).get(name);
        if (field != null) {
            String owner = use(field.getDeclaringClass());
            record(target, owner, "." + name, Inspector.read(field, target));
        }
    }

    private synchronized void record(Object target, String owner, String name, Object value) {
        if (current.line != 0) {
            Map<String, Object> values = inspector.new Snapshot().add(name, value).values;
            keep(writes, new Write(target, owner, values, current.line));
        }
    }

    private static <T> void keep(Deque<T> events, T event) {
        if (events.size() == MOST_EVENTS) {
            events.removeFirst();
        }
        events.addLast(event);
    }

    /**
     * The static fields, then each function's locals. Of a recursion, the innermost call is used.
     */
    private Inspector.Snapshot variables() {
        Inspector.Snapshot snapshot = inspector.new Snapshot();
        for (Class<?> type : classes.keySet()) {
            for (Field field : inspector.fieldsOf(type).values()) {
                if (Modifier.isStatic(field.getModifiers()) && field.getDeclaringClass() == type) {
                    String name = classes.get(type) + "." + field.getName();
                    snapshot.add(name, Inspector.read(field, null));
                }
            }
        }
        Deque<Frame> frames = new ArrayDeque<>();
        Set<String> functions = new HashSet<>();
        for (Frame frame = current; frame != null; frame = frame.caller) {
            if (functions.add(frame.function)) {
                frames.addFirst(frame);
            }
        }
        for (Frame frame : frames) {
            for (Frame.Variable local : frame.locals) {
                if (local != null && !(local.isThis && snapshot.names.containsKey(local.value))) {
                    snapshot.add(local.name, local.value);
                }
            }
        }
        return snapshot;
    }

    /**
     * Lists each write under every name that reaches its object, or else under its class's name.
     */
    private List<Object> namedWrites(Inspector.Snapshot variables) {
        List<Object> named = new ArrayList<>();
        for (Write write : writes) {
            List<String> owners = variables.names.get(write.target);
            if (owners == null) {
                owners = Collections.nCopies(write.owner == null ? 0 : 1, write.owner);
            }
            for (String owner : owners) {
                for (Map.Entry<String, Object> value : write.values.entrySet()) {
                    named.add(Arrays.asList(owner + value.getKey(), value.getValue(), write.line));
                }
            }
        }
        return named;
    }

    private List<Object> stack() {
        List<Object> stack = new ArrayList<>();
        for (Frame frame = current; frame != null; frame = frame.caller) {
            stack.add(Arrays.<Object>asList(frame.function, frame.line));
        }
        return stack;
    }

    /** The stack where the exception was thrown. The current one differs if a `finally` has run. */
    private List<Object> stackOf(Throwable crash) {
        Map<String, String> names = new HashMap<>();
        for (Class<?> type : classes.keySet()) {
            names.put(type.getName(), classes.get(type));
        }
        List<Object> stack = new ArrayList<>();
        for (StackTraceElement call : crash.getStackTrace()) {
            Integer file = files.get(call.getClassName());
            if (file != null && call.getLineNumber() > 0) {
                String function = names.get(call.getClassName()) + "." + call.getMethodName();
                int line = file * Frame.LINES_PER_FILE + call.getLineNumber();
                stack.add(Arrays.<Object>asList(function, line));
            }
        }
        return stack;
    }

    private static final class Write {
        final Object target; // the object or array written to, or null for a variable
        final String owner; // what the names start with, if no variable leads to the target
        final Map<String, Object> values;
        final int line;

        Write(Object target, String owner, Map<String, Object> values, int line) {
            this.target = target;
            this.owner = owner;
            this.values = values;
            this.line = line;
        }
    }
}
