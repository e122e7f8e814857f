import org.junit.runner.*;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.*;

public class PanJUnit4 extends PanWorker {
  private boolean isRunning;
  private Throwable failure;

  public static void main(String[] args) throws Exception {
    new PanJUnit4().serve(args);
  }

  private static String nameOf(Description test) {
    return String.valueOf(test.getMethodName()).replaceAll("\\s+", " ");
  }

  @Override
  protected void run(Class<?> tests) {
    JUnitCore junit = new JUnitCore();
    junit.addListener(new RunListener() {
      @Override
      public void testStarted(Description test) {
        isRunning = true;
        failure = null;
        start(nameOf(test));
      }

      @Override
      public void testFailure(Failure failed) {
        if (isRunning) failure = failed.getException();
        else end("", failed.getException());
      }

      @Override
      public void testFinished(Description test) {
        isRunning = false;
        end(nameOf(test), failure);
      }
    });
    junit.run(Request.aClass(tests).filterWith(new Filter() {
      @Override
      public boolean shouldRun(Description test) {
        return test.isSuite() || wants(nameOf(test));
      }

      @Override
      public String describe() {
        return "the wanted tests";
      }
    }));
  }
}
