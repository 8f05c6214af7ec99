import java.util.*;

public class Main {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        for (int rows = in.nextInt(), columns = in.nextInt(); rows > 0; rows = in.nextInt(), columns = in.nextInt()) {
            String[] doors = new String[rows];
            for (int r = 0; r < rows; r++) doors[r] = in.next();
            int count = in.nextInt();
            int[][] treasure = new int[rows][columns];
            for (int i = 0; i < count; i++) treasure[in.nextInt() - 1][in.nextInt() - 1] = 1 << i;
            BitSet seen = new BitSet();
            for (Deque<int[]> queue = new ArrayDeque<>(List.of(new int[4]));;) {
                int[] own = queue.poll();
                int r = own[0], c = own[1], ticks = own[3];
                if (r < 0 || c < 0 || r >= rows || c >= columns) continue;
                int held = own[2] | treasure[r][c], state = (held * rows + r) * columns + c;
                int way = ("NESW".indexOf(doors[r].charAt(c)) + ticks) % 4;
                if (state + 1 == rows * columns << count) { System.out.println(ticks); break; }
                if (seen.get(4 * state + way)) continue;
                seen.set(4 * state + way);
                queue.add(new int[] {r, c, held, ticks + 1});
                queue.add(new int[] {r + (way % 2 == 0 ? way - 1 : 0), c + (way % 2 == 1 ? 2 - way : 0), held, ticks + 1});
            }
        }
    }
}
