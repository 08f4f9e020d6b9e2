import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Scanner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** For each case on standard input: the bytes of each group of each match, or null for a fault. */
class Matches {
  static String field(String line, int place) {
    return new String(HexFormat.of().parseHex(line.split(",", -1)[place]), UTF_8);
  }

  static int bytes(String text, int at) {
    return text.substring(0, at).getBytes(UTF_8).length;
  }

  static List<?> matches(String pattern, String text) {
    List<List<List<Integer>>> all = new ArrayList<>();
    for (Matcher it = Pattern.compile(pattern).matcher(text); it.find(); ) {
      List<List<Integer>> groups = new ArrayList<>();
      for (int group = 0; group <= it.groupCount(); group++) {
        int start = it.start(group);
        groups.add(start < 0 ? null : List.of(bytes(text, start), bytes(text, it.end(group))));
      }
      all.add(groups);
    }
    return all;
  }

  public static void main(String[] arguments) {
    StringBuilder printed = new StringBuilder();
    for (Scanner input = new Scanner(System.in); input.hasNextLine(); printed.append('\n')) {
      String line = input.nextLine();
      try {
        printed.append(matches(field(line, 0), field(line, 2)));
      } catch (PatternSyntaxException fault) {
        printed.append("null");
      }
    }
    System.out.print(printed);
  }
}
