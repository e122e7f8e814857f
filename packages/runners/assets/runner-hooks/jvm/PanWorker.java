import java.io.*;
import java.net.*;
import java.nio.channels.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** A JVM's end of src/trials/served.ts. Each trial gets the project's classes from a loader of its own. */
public abstract class PanWorker {
  private String journal;
  private Set<String> skip;
  private boolean bail, hasFailed;
  private long startedAt;

  protected abstract void run(Class<?> tests) throws Exception;

  /** The arguments are the socket, the greeting, and the folders that hold the project's classes. */
  protected void serve(String[] args) throws Exception {
    URL[] folders = new URL[args.length - 2];
    for (int at = 2; at < args.length; at++) folders[at - 2] = new File(args[at]).toURI().toURL();
    SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(args[0]));
    PrintStream answers = new PrintStream(Channels.newOutputStream(channel), true, StandardCharsets.UTF_8);
    BufferedReader requests = new BufferedReader(Channels.newReader(channel, StandardCharsets.UTF_8));
    answers.println(args[1]);
    Properties properties = (Properties) System.getProperties().clone();
    for (String line; (line = requests.readLine()) != null; answers.println("{}")) {
      List<String> words = Arrays.asList(line.split("\t"));
      System.setProperties((Properties) properties.clone());
      System.setProperty("pan.trial", words.get(1));
      journal = words.get(2);
      bail = Boolean.parseBoolean(words.get(3));
      skip = new HashSet<>(words.subList(4, words.size()));
      hasFailed = false;
      try (URLClassLoader loader = new URLClassLoader(folders)) {
        Thread.currentThread().setContextClassLoader(loader);
        run(loader.loadClass(words.get(0)));
      } catch (Throwable error) {
        end("", error);
      }
    }
    Runtime.getRuntime().halt(0);
  }

  protected boolean wants(String name) {
    return !skip.contains(name) && !(bail && hasFailed);
  }

  protected void start(String name) {
    startedAt = System.nanoTime();
    System.setProperty("pan.test", name);
    write("start\t" + name);
  }

  protected void end(String name, Throwable error) {
    hasFailed |= error != null;
    System.setProperty("pan.test", "after " + name);
    String message = error == null ? "" : error.toString().replaceAll("\\s+", " ");
    write((error == null ? "pass\t" : "fail\t") + name + "\t" + (System.nanoTime() - startedAt) / 1e6 + "\t" + message);
  }

  private void write(String line) {
    try (OutputStream file = new FileOutputStream(journal, true)) {
      file.write((line + "\n").getBytes(StandardCharsets.UTF_8));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
