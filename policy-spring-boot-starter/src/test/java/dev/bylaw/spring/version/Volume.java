package dev.bylaw.spring.version;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.springframework.util.FileSystemUtils;

/** A folder laid out as Kubernetes mounts a ConfigMap: each file is a link through ..data. */
record Volume(Path root) {

  /** Writes a new version, swaps to it, and removes the old one. */
  void publish(Map<String, String> files) throws IOException {
    Path data = root.resolve("..data");
    Path old = Files.exists(data) ? data.toRealPath() : null;
    swapTo(stage(files));
    for (String name : files.keySet()) {
      if (!Files.exists(root.resolve(name), NOFOLLOW_LINKS)) {
        Files.createSymbolicLink(root.resolve(name), Path.of("..data", name));
      }
    }
    FileSystemUtils.deleteRecursively(old);
  }

  Path stage(Map<String, String> files) throws IOException {
    Path version = Files.createTempDirectory(root, "..version");
    for (Map.Entry<String, String> file : files.entrySet()) {
      Files.writeString(version.resolve(file.getKey()), file.getValue());
    }
    return version;
  }

  void swapTo(Path version) throws IOException {
    Path link = Files.createSymbolicLink(root.resolve("..data_tmp"), version.getFileName());
    Files.move(link, root.resolve("..data"), ATOMIC_MOVE);
  }
}
