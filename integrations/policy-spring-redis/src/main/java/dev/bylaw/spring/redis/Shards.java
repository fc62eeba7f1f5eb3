package dev.bylaw.spring.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.springframework.data.redis.connection.ClusterSlotHashUtil.SLOT_COUNT;
import static org.springframework.data.redis.connection.ClusterSlotHashUtil.calculateSlot;

import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.data.redis.connection.RedisClusterNode;
import org.springframework.data.redis.connection.RedisNode;

/**
 * The masters behind one link, by the hash slots that they held when it was opened. A Redis that is
 * no cluster is one shard with every slot. The client routes the calls; these slots only say which
 * keys share an outage.
 */
final class Shards implements AutoCloseable {
  /** The least time that connecting may take: it is several round trips, and no call waits. */
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  /**
   * Numbered keys up to here meet every slot, unless a hash tag in the prefix keeps them in one.
   */
  private static final int PROBE_KEYS = 16 * SLOT_COUNT;

  private final Link link;
  private final List<Shard> all = new ArrayList<>();
  private final @Nullable Shard[] bySlot = new Shard[SLOT_COUNT];

  private Shards(Link link) {
    this.link = link;
  }

  /** Opens a link, and puts in use the shards that take a write within the timeout. */
  static Shards open(
      Link.Opener opener, List<RedisNode> answering, String probePrefix, Duration timeout) {
    Duration patience = timeout.compareTo(PATIENCE) > 0 ? timeout : PATIENCE;
    Shards shards = new Shards(opener.open(answering, patience));
    try {
      shards.discover(probePrefix, timeout);
    } catch (RuntimeException e) {
      shards.close();
      throw e;
    }
    shards.all.stream().map(shard -> shard.greet(patience)).toList().forEach(Runnable::run);
    shards.all.forEach(Shard::probe);
    return shards;
  }

  /** Returns how long it is until there is a permit, or null if the key's shard cannot tell. */
  @Nullable Duration ask(BucketScript script, byte[] key) {
    Shard shard = bySlot[calculateSlot(key)];
    return shard == null ? null : shard.ask(script, key);
  }

  void probeQuietOnes() {
    all.forEach(Shard::probeIfQuiet);
  }

  /** Why some shards are out of use, or null if none is. */
  @Nullable String failure() {
    String failures =
        all.stream().map(Shard::failure).filter(Objects::nonNull).collect(Collectors.joining("; "));
    return failures.isEmpty() ? null : failures;
  }

  boolean anyInUse() {
    return all.stream().anyMatch(shard -> shard.failure() == null);
  }

  /** The nodes of a cluster that are in use. */
  List<RedisNode> answering() {
    return all.stream()
        .filter(shard -> shard.failure() == null)
        .map(Shard::node)
        .filter(Objects::nonNull)
        .toList();
  }

  /** Whether these serve some key that the others do not. */
  boolean addTo(Shards others) {
    return IntStream.range(0, SLOT_COUNT).anyMatch(slot -> serves(slot) && !others.serves(slot));
  }

  /** Lets the calls that are under way finish first. */
  @Override
  public void close() {
    all.forEach(Shard::drain);
    link.close();
  }

  private boolean serves(int slot) {
    Shard shard = bySlot[slot];
    return shard != null && shard.failure() == null;
  }

  private void discover(String probePrefix, Duration timeout) {
    BitSet unclaimed = new BitSet();
    unclaimed.set(0, SLOT_COUNT);
    for (RedisClusterNode node : link.nodes()) {
      BitSet slots = new BitSet();
      IntStream.of(node.getSlotRange().getSlotsArray()).forEach(slots::set);
      unclaimed.andNot(slots);
      add(node, slots, probePrefix, timeout);
    }
    add(null, unclaimed, probePrefix, timeout);
  }

  /** Leaves out a node on which none of our keys can lie. */
  private void add(@Nullable RedisNode node, BitSet slots, String probePrefix, Duration timeout) {
    for (int i = 0; i < PROBE_KEYS && !slots.isEmpty(); i++) {
      byte[] probeKey = (probePrefix + i).getBytes(UTF_8);
      if (slots.get(calculateSlot(probeKey))) {
        Shard shard = new Shard(link, node, probeKey, timeout);
        all.add(shard);
        slots.stream().forEach(slot -> bySlot[slot] = shard);
        return;
      }
    }
  }
}
