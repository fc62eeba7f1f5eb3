package dev.bylaw.spring.version;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;

/**
 * The state of some files, taken without reading them. Two are equal only if, in between, no file
 * was written, replaced, added or removed, and no symbolic link on the way to one was swapped, not
 * even there and back.
 */
record FileStamps(Map<Object, Object> stamps) {
  private static final String BASIC = "isDirectory,isSymbolicLink,fileKey,size,lastModifiedTime";

  /** A copy can keep a file's size and modification time, but not its change time. */
  private static final String ATTRIBUTES =
      FileSystems.getDefault().supportedFileAttributeViews().contains("unix")
          ? "unix:ctime," + BASIC
          : BASIC;

  /** Stamps those of the resources that are files; what is in a jar cannot change. */
  static FileStamps of(List<Resource> resources) {
    Map<Object, Object> stamps = new HashMap<>();
    for (Resource resource : resources) {
      try {
        if (resource.isFile()) {
          add(resource.getFile().toPath().toAbsolutePath(), stamps);
        }
      } catch (IOException e) {
        // Gone since it was listed, or a link to nowhere. If that lasts, loading reports it.
        stamps.put(resource, e.getClass());
      }
    }
    return new FileStamps(stamps);
  }

  private static void add(@Nullable Path path, Map<Object, Object> stamps) throws IOException {
    if (path == null || stamps.containsKey(path)) {
      return;
    }
    add(path.getParent(), stamps);
    Map<String, Object> attributes =
        Files.readAttributes(path, ATTRIBUTES, LinkOption.NOFOLLOW_LINKS);
    // A folder's times change with any of its entries, policy file or not.
    stamps.put(path, Boolean.TRUE.equals(attributes.get("isDirectory")) ? "folder" : attributes);
    if (Boolean.TRUE.equals(attributes.get("isSymbolicLink"))) {
      add(path.resolveSibling(Files.readSymbolicLink(path)), stamps);
    }
  }
}
