import java.util.Arrays;

public class Queens {
    static int[] queens = new int[4];

    static boolean place(int row) {
        System.err.println("{\"call\": \"place(" + row + ")\"}");
        boolean found = row == 4;
        if (found) System.err.println("{\"solution\": " + Arrays.toString(queens) + "}");
        for (int column = 1; column <= 4 && !found; column++) {
            boolean safe = true;
            for (int r = 0; r < row; r++)
                safe &= queens[r] != column && Math.abs(queens[r] - column) != row - r;
            if (safe) {
                queens[row] = column;
                found = place(row + 1);
            } else {
                System.err.println("{\"prune\": \"column " + column + "\", \"why\": \"attacked\"}");
            }
        }
        System.err.println("{\"return\": " + found + "}");
        return found;
    }

    public static void main(String[] arguments) {
        place(0);
    }
}
