package labirintohost;

import java.awt.Component;
import java.awt.Container;
import java.util.ArrayList;
import java.util.List;
import javax.swing.Icon;
import javax.swing.JLabel;
import javax.swing.text.JTextComponent;

/** Replacements for JOptionPane. A dialog is shown as text, and a question takes a typed line. */
public final class Dialogs {
    private static final Object[] CONFIRMATIONS = {"Sim", "Não"};
    private static final String GO_ON =
            "(?iu)(ok|fechar|entendi|continuar|próxim[ao]|começar|iniciar|jogar)\\b.*";

    private Dialogs() {}

    public static void invokeLater(Runnable task) {
        task.run();
    }

    public static void invokeAndWait(Runnable task) {
        task.run();
    }

    public static void showMessageDialog(Component parent, Object message) {
        show(null, message);
    }

    public static void showMessageDialog(Component parent, Object message, String title, int type) {
        show(title, message);
    }

    public static void showMessageDialog(
            Component parent, Object message, String title, int type, Icon icon) {
        show(title, message);
    }

    public static String showInputDialog(Object message) {
        return ask(null, message);
    }

    public static String showInputDialog(Object message, Object initial) {
        return ask(null, message);
    }

    public static String showInputDialog(Component parent, Object message) {
        return ask(null, message);
    }

    public static String showInputDialog(Component parent, Object message, Object initial) {
        return ask(null, message);
    }

    public static String showInputDialog(Component parent, Object message, String title, int type) {
        return ask(title, message);
    }

    public static Object showInputDialog(
            Component parent, Object message, String title, int type, Icon icon,
            Object[] options, Object initial) {
        return options == null ? ask(title, message) : options[choose(title, message, options)];
    }

    public static int showConfirmDialog(Component parent, Object message) {
        return choose(null, message, CONFIRMATIONS);
    }

    public static int showConfirmDialog(
            Component parent, Object message, String title, int buttons) {
        return choose(title, message, CONFIRMATIONS);
    }

    public static int showConfirmDialog(
            Component parent, Object message, String title, int buttons, int type) {
        return choose(title, message, CONFIRMATIONS);
    }

    public static int showConfirmDialog(
            Component parent, Object message, String title, int buttons, int type, Icon icon) {
        return choose(title, message, CONFIRMATIONS);
    }

    public static int showOptionDialog(
            Component parent, Object message, String title, int buttons, int type, Icon icon,
            Object[] options, Object initial) {
        return choose(title, message, options == null ? CONFIRMATIONS : options);
    }

    private static String ask(String title, Object message) {
        show(title, message);
        return Game.current().nextLine();
    }

    /**
     * Asks until a button is pressed, which is done by typing its label or the start of it.
     *
     * <p>A dialog whose only button is "OK" or similar is just a message, and needs no input. Any
     * other single button, such as "Sul", is a move and must be typed.
     */
    private static int choose(String title, Object message, Object[] options) {
        List<String> labels = new ArrayList<>();
        for (Object option : options) {
            labels.add(withoutHtml(String.valueOf(option)).replaceAll("[\\s,]+", " ").trim());
        }
        if (labels.size() == 1 && labels.get(0).matches(GO_ON)) {
            show(title, message);
            return 0;
        }
        while (true) {
            String typed = ask(title, new Object[] {message, labels});
            int pressed = -1;
            for (int index = 0; index < labels.size() && !typed.isEmpty(); index++) {
                String label = labels.get(index);
                boolean begins = label.regionMatches(true, 0, typed, 0, typed.length());
                if (label.equalsIgnoreCase(typed) || (begins && pressed < 0)) {
                    pressed = index;
                }
            }
            if (pressed >= 0) {
                return pressed;
            }
        }
    }

    private static void show(String title, Object message) {
        showLines(new Object[] {title, message});
    }

    private static void showLines(Object message) {
        if (message instanceof Object[]) {
            for (Object part : (Object[]) message) {
                showLines(part);
            }
        } else if (message instanceof JLabel) {
            showLines(((JLabel) message).getText());
        } else if (message instanceof JTextComponent) {
            showLines(((JTextComponent) message).getText());
        } else if (message instanceof Container) {
            showLines(((Container) message).getComponents());
        } else if (message != null) {
            Game.current().screen.show(withoutHtml(message.toString()) + "\n");
        }
    }

    private static String withoutHtml(String text) {
        if (!text.regionMatches(true, 0, "<html>", 0, "<html>".length())) {
            return text;
        }
        return text.replaceAll("(?i)<(br|/p|/h\\d|/li|/div)\\b[^>]*>", "\n")
                .replaceAll("<[^>]*>", "");
    }
}
