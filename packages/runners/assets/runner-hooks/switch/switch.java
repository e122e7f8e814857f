final class PAN_NAME {
  private static final java.lang.String[] TRIAL = read().split(" ", 3);
  private static final int ACTIVE = java.lang.Integer.parseInt(TRIAL[0]);
  private static final long LIMIT = java.lang.Long.parseLong(TRIAL[1]);
  private static final java.lang.String[] SEEN_IN = new java.lang.String[PAN_SIZE];
  private static long loops;

  private static java.lang.String read() {
    java.lang.String launches = java.lang.System.getenv("PAN_CAPTURE");
    if (launches != null) describeLaunch(launches);
    java.lang.String setting = java.lang.System.getProperty("pan.trial", java.lang.System.getenv("PAN_TRIAL"));
    return setting == null ? PAN_DEFAULT : setting;
  }

  /** Says how the build tool started this JVM, so that another like it can be started without the tool. */
  private static void describeLaunch(java.lang.String folder) {
    java.lang.StringBuilder text = new java.lang.StringBuilder();
    for (java.lang.String name : java.lang.System.getProperties().stringPropertyNames())
      text.append("property " + name + "=" + java.lang.System.getProperty(name) + "\0");
    for (java.lang.String name : java.lang.System.getenv().keySet())
      text.append("variable " + name + "=" + java.lang.System.getenv(name) + "\0");
    for (java.lang.String name : new java.lang.String[] {
      "platform.launcher.Launcher", "platform.engine.TestEngine", "platform.commons.JUnitException",
      "jupiter.engine.JupiterTestEngine", "vintage.engine.VintageTestEngine", "runner.JUnitCore"
    }) {
      try {
        java.net.URL jar = java.lang.Class.forName("org.junit." + name).getProtectionDomain().getCodeSource().getLocation();
        text.append("library " + name + "=" + new java.io.File(jar.toURI()) + "\0");
      } catch (java.lang.Throwable absent) {
        continue;
      }
    }
    try {
      // By reflection, since a named module need not read java.management.
      java.lang.Object runtime = java.lang.Class.forName("java.lang.management.ManagementFactory").getMethod("getRuntimeMXBean").invoke(null);
      java.lang.Object flags = java.lang.Class.forName("java.lang.management.RuntimeMXBean").getMethod("getInputArguments").invoke(runtime);
      for (java.lang.Object flag : (java.util.List<?>) flags) text.append("flag " + flag + "\0");
    } catch (java.lang.Exception absent) {
      text.append("flag -ea\0");
    }
    write(folder + "/" + java.util.UUID.randomUUID() + ".jvm", text.toString());
  }

  private static void write(java.lang.String path, java.lang.String text) {
    try (java.io.OutputStream file = new java.io.FileOutputStream(path, true)) {
      file.write(text.getBytes("UTF-8"));
    } catch (java.io.IOException error) {
      throw new java.io.UncheckedIOException(error);
    }
  }

  static boolean on(int number) {
    if (number == 0) {
      if (++loops == LIMIT) write(TRIAL[2], "overrun\n");
      if (LIMIT > 0 && loops >= LIMIT) throw new java.lang.Error("This loop does not end.");
      if (ACTIVE == 0 && loops >= 1024 && (loops & (loops - 1)) == 0) write(TRIAL[2], "loops\t" + loops + "\n");
      return false;
    }
    if (ACTIVE != 0 && ACTIVE != number) return false;
    java.lang.String test = ACTIVE == 0 ? java.lang.System.getProperty("pan.test", "") : "";
    if (!test.equals(SEEN_IN[number])) write(TRIAL[2], "hit\t" + number + "\n");
    SEEN_IN[number] = test;
    return number == ACTIVE;
  }
}
