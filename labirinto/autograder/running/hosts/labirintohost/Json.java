package labirintohost;

import java.util.Map;

/** A minimal JSON writer. It leaves control characters unescaped, since its reader accepts them. */
final class Json {
    private final StringBuilder text = new StringBuilder();

    private Json() {}

    static String of(Object value) {
        return new Json().add(value).text.toString();
    }

    private Json add(Object value) {
        if (value instanceof CharSequence) {
            addString(value.toString());
        } else if (value instanceof Iterable) {
            text.append("[ ");
            for (Object item : (Iterable<?>) value) {
                add(item).text.append(',');
            }
            text.setCharAt(text.length() - 1, ']');
        } else if (value instanceof Map) {
            text.append("{ ");
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                add(entry.getKey()).text.append(':');
                add(entry.getValue()).text.append(',');
            }
            text.setCharAt(text.length() - 1, '}');
        } else {
            text.append(value);
        }
        return this;
    }

    private void addString(String string) {
        text.append('"');
        for (char each : string.toCharArray()) {
            if (each == '"' || each == '\\' || each == '\n') {
                text.append('\\');
            }
            text.append(each == '\n' ? 'n' : each);
        }
        text.append('"');
    }
}
