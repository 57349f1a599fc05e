package labirintohost;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the program's objects by reflection, and so runs none of its code. */
final class Inspector {
    static final int LONGEST_ARRAY = 6;
    private static final int LONGEST_TEXT = 60;
    private static final int DEEPEST = 4;
    private static final int MOST_VALUES = 2000;

    private final Map<Class<?>, Map<String, Field>> fields = new HashMap<>();
    private final Map<Class<?>, Integer> counts = new HashMap<>();
    private final Map<Object, String> labels = new IdentityHashMap<>();

    /** The name of a class, without its package or its outer class. */
    static String nameOf(Class<?> type) {
        String name = type.getName().substring(type.getName().lastIndexOf('.') + 1);
        int start = name.lastIndexOf('$') + 1;
        return start < name.length() && Character.isLetter(name.charAt(start))
                ? name.substring(start)
                : name;
    }

    static Object read(Field field, Object target) {
        try {
            return field.get(target);
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
    }

    /** The fields that the student declared in the class and its superclasses, by name. */
    Map<String, Field> fieldsOf(Class<?> type) {
        Map<String, Field> found = fields.get(type);
        if (found == null) {
            found = new LinkedHashMap<>();
            for (Class<?> each = type; isStudents(each); each = each.getSuperclass()) {
                for (Field field : each.getDeclaredFields()) {
                    if (!field.isSynthetic() && !field.isEnumConstant()) {
                        field.setAccessible(true);
                        found.putIfAbsent(field.getName(), field);
                    }
                }
            }
            fields.put(type, found);
        }
        return found;
    }

    /**
     * The object's label. Constructors call this first, so labels are numbered in order of
     * creation.
     */
    String labelOf(Object object) {
        if (!labels.containsKey(object)) {
            int count = counts.getOrDefault(object.getClass(), 0) + 1;
            counts.put(object.getClass(), count);
            labels.put(object, nameOf(object.getClass()) + "#" + count);
        }
        return labels.get(object);
    }

    private static boolean isStudents(Class<?> type) {
        return type != null
                && type.getClassLoader() instanceof Program.Loader
                && !type.isSynthetic()
                && !type.isArray();
    }

    /** The simple values that can be reached from some variables, at one moment. */
    final class Snapshot {
        final Map<String, Object> values = new LinkedHashMap<>();
        /** The names by which each object or array was reached. */
        final Map<Object, List<String>> names = new IdentityHashMap<>(4);
        /**
         * The classes being expanded. None is expanded twice, so a room's fields are listed, but
         * not those of its neighbouring rooms.
         */
        private final List<Class<?>> path = new ArrayList<>();

        Snapshot add(String name, Object value) {
            if (value == null || value instanceof Boolean || isPlainNumber(value)) {
                values.put(name, value);
            } else if (value instanceof String || value instanceof Character) {
                if (value.toString().length() <= LONGEST_TEXT) {
                    values.put(name, value.toString());
                }
            } else if (value instanceof int[]) {
                addItems(name, (int[]) value);
            } else if (value instanceof Enum || isStudents(value.getClass())) {
                values.put(name, value instanceof Enum ? ((Enum<?>) value).name() : labelOf(value));
                addFields(name, value);
            }
            return this;
        }

        private void addItems(String name, int[] items) {
            if (items.length <= LONGEST_ARRAY) {
                reached(name, items);
                for (int index = 0; index < items.length; index++) {
                    values.put(name + "[" + index + "]", items[index]);
                }
            }
        }

        private void addFields(String name, Object object) {
            Class<?> type = object.getClass();
            if (path.contains(type) || path.size() == DEEPEST || values.size() > MOST_VALUES) {
                return;
            }
            reached(name, object);
            path.add(type);
            for (Field field : fieldsOf(type).values()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    add(name + "." + field.getName(), read(field, object));
                }
            }
            path.remove(type);
        }

        private void reached(String name, Object object) {
            if (!names.containsKey(object)) {
                names.put(object, new ArrayList<String>());
            }
            names.get(object).add(name);
        }

        private boolean isPlainNumber(Object value) {
            return value instanceof Number && value.getClass().getName().startsWith("java.lang.");
        }
    }
}
