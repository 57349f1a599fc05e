import java.util.*;
import javax.swing.*;

/** Dialogs, a shuffled map, an exception of its own with no message, and "play again?". */
public class Auditorio {
    static class LetraException extends Exception { }

    public static void main(String[] args) {
        SwingUtilities.invokeLater(() -> {
            String nome = JOptionPane.showInputDialog("Como você se chama?");
            try {
                do {
                    JOptionPane.showMessageDialog(null, nome + ", sua pontuação final é " + jogar());
                } while (JOptionPane.showConfirmDialog(null, "Mais uma partida?") == 0);
            } catch (LetraException e) {
                JOptionPane.showMessageDialog(null, "Opção inválida!", "Ops", JOptionPane.ERROR_MESSAGE);
            }
        });
    }

    static int jogar() throws LetraException {
        Map<String, String> gabarito = new HashMap<>();
        gabarito.put("A JVM interpreta bytecode.", "C");
        gabarito.put("O JDK é um navegador.", "E");
        gabarito.put("Todo if precisa de um else.", "E");
        gabarito.put("Um while pode não rodar nenhuma vez.", "C");
        gabarito.put("Java é uma linguagem orientada a objetos.", "C");
        gabarito.put("Uma classe não pode ter métodos.", "E");
        gabarito.put("Um objeto guarda o seu estado.", "C");
        gabarito.put("O construtor devolve um int.", "E");
        gabarito.put("O polimorfismo exige métodos privados.", "E");
        gabarito.put("Um get devolve um valor.", "C");
        List<String> frases = new ArrayList<>(gabarito.keySet());
        Random sorteio = new Random();
        int acertos = 0;
        while (!frases.isEmpty()) {
            String frase = frases.remove(sorteio.nextInt(frases.size()));
            String letra = JOptionPane.showInputDialog("<html><b>" + frase + "</b><br>C, E ou P?</html>");
            if (!Arrays.asList("C", "E", "P").contains(letra)) throw new LetraException();
            if (letra.equals("P")) return acertos == 0 ? 0 : 50 + 50 * acertos;
            if (!letra.equals(gabarito.get(frase))) return 0;
            acertos++;
        }
        return 1000;
    }
}
