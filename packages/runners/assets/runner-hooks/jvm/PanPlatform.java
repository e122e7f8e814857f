import org.junit.platform.engine.*;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.*;
import org.junit.platform.launcher.core.*;

/** Runs JUnit 5. A method counts as one test, however many cases it has. */
public class PanPlatform extends PanWorker implements TestExecutionListener {
  private Launcher launcher;
  private String running;
  private Throwable failure;

  public static void main(String[] args) throws Exception {
    new PanPlatform().serve(args);
  }

  @Override
  protected void run(Class<?> tests) {
    if (launcher == null) launcher = LauncherFactory.create();
    PostDiscoveryFilter filter = test -> FilterResult.includedIf(wants(nameOf(test.getSource().orElse(null))));
    running = null;
    launcher.execute(
        LauncherDiscoveryRequestBuilder.request()
            .selectors(DiscoverySelectors.selectClass(tests))
            .filters(filter)
            .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
            .build(),
        this);
  }

  private static String nameOf(TestSource source) {
    if (!(source instanceof MethodSource method)) return "";
    return (method.getClassName().replaceFirst("^[^$]*\\$?", "") + "$" + method.getMethodName())
        .replaceFirst("^\\$", "")
        .replace("$", " > ");
  }

  @Override
  public void executionStarted(TestIdentifier test) {
    String name = nameOf(test.getSource().orElse(null));
    if (running != null || name.isEmpty()) return;
    running = test.getUniqueId();
    failure = null;
    start(name);
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    Throwable error = result.getStatus() == TestExecutionResult.Status.FAILED ? result.getThrowable().orElse(new Error()) : null;
    if (running == null && error != null) end("", error);
    if (failure == null) failure = error;
    if (!test.getUniqueId().equals(running)) return;
    running = null;
    end(nameOf(test.getSource().orElse(null)), failure);
  }
}
