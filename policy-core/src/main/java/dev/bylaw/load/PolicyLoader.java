package dev.bylaw.load;

import dev.bylaw.PolicyExtension;
import dev.bylaw.RateLimitStore;
import dev.bylaw.conversation.ConversationStore;
import dev.bylaw.internal.compile.ConfigurationDocument;
import dev.bylaw.internal.compile.EndlessPermits;
import dev.bylaw.internal.compile.Locations;
import dev.bylaw.internal.compile.PolicyCompiler;
import dev.bylaw.internal.compile.Sources;
import dev.bylaw.internal.compile.StandInStore;
import dev.bylaw.internal.conversation.Conversations;
import dev.bylaw.internal.engine.Engine;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.load.LoadedPolicies.Configured;
import dev.bylaw.load.spi.ConfigurationFormat;
import dev.bylaw.load.spi.LocationSetting;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.ResourcePatternResolver;

/**
 * Collects sources and settings, and loads them into an engine:
 *
 * <pre>{@code
 * PolicyEngine engine = new PolicyLoader().add(Path.of("policies")).load();
 * }</pre>
 *
 * <p>The load order is configuration, then paths, then locations, then text and builders. Set a
 * loader up on one thread; after that, any thread may load from it.
 */
public final class PolicyLoader {
  private final Sources sources;
  private final List<PolicyExtension> extensions = new ArrayList<>();
  private InstantSource clock = InstantSource.system();
  private RateLimitStore store = new LocalRateLimitStore(() -> clock.instant());
  private Conversations conversations = Conversations.inMemory();
  private boolean ignorePathCase;
  private boolean toleratesFirstMatch;

  /** Creates a loader without sources. */
  public PolicyLoader() {
    this(new Sources());
  }

  private PolicyLoader(Sources sources) {
    this.sources = sources;
  }

  /** Adds a policy file's text. */
  public PolicyLoader add(PolicySource source) {
    sources.addText(source.toText());
    return this;
  }

  /**
   * Adds a file, or the YAML and JSON files under a folder. An {@code application*.yml} is read by
   * the {@link ConfigurationFormat} on the class path, together with the files that it names.
   */
  public PolicyLoader add(Path path) {
    sources.addPath(path);
    return this;
  }

  /** Adds a policy built in Java, as it is now. */
  public PolicyLoader add(PolicyBuilder policy) {
    sources.addDocument(policy.toNode());
    return this;
  }

  /** Adds a tool policy built in Java, as it is now. */
  public PolicyLoader add(ToolPolicyBuilder policy) {
    sources.addDocument(policy.toNode());
    return this;
  }

  /**
   * Adds the files under locations such as {@code optional:classpath:policies/}. A {@code
   * classpath:} folder leaves out those in dependencies' jars, and loading fails if one of them may
   * restrict something; {@code classpath*:} takes them. Loading again fails once an optional
   * location that had files has vanished.
   */
  public PolicyLoader locations(List<String> locations, ResourcePatternResolver resolver) {
    return locations(new LocationSetting("the location", null, locations, resolver, List.of()));
  }

  /** The same for locations that an application's setting lists. */
  public PolicyLoader locations(LocationSetting setting) {
    sources.addLocations(new Locations(setting));
    return this;
  }

  /**
   * Adds {@code policy.policies} and {@code policy.tools} of the YAML document that holds the line
   * (from 1). A policy replaces the one with the same id in configuration added earlier. The other
   * keys under {@code policy} are for the caller to check, unless they resemble these two.
   */
  public PolicyLoader configuration(PolicySource yaml, int line) {
    sources.addConfiguration(() -> ConfigurationDocument.at(yaml.toText(), line));
    return this;
  }

  /** The same for flat properties such as {@code policy.policies[0].id}. Others are ignored. */
  public PolicyLoader configuration(String name, Map<String, String> properties) {
    ConfigurationDocument document = ConfigurationDocument.of(name, properties);
    sources.addConfiguration(() -> document);
    return this;
  }

  /** Sets what resolves {@code ${...}} in configuration. It throws if it cannot. */
  public PolicyLoader placeholders(UnaryOperator<String> resolver) {
    sources.setPlaceholders(resolver);
    return this;
  }

  /** Adds action types, condition types and functions. */
  public PolicyLoader extension(PolicyExtension extension) {
    extensions.add(extension);
    return this;
  }

  /** Sets the clock; the system's by default. */
  public PolicyLoader clock(InstantSource clock) {
    this.clock = clock;
    return this;
  }

  /** Sets where limiters count; by default in a {@link LocalRateLimitStore} of this loader. */
  public PolicyLoader rateLimitStore(RateLimitStore store) {
    this.store = store;
    return this;
  }

  /**
   * Sets where history and the totals of limits are kept; by default in a {@link
   * dev.bylaw.conversation.LocalConversationStore} of this loader.
   *
   * @param store is asked whenever a call needs it, and never under policies that have no use for
   *     it
   * @param lifetime how long a conversation is kept after its last call
   */
  public PolicyLoader conversationStore(Supplier<ConversationStore> store, Duration lifetime) {
    this.conversations = new Conversations(store, lifetime);
    return this;
  }

  /** Makes every action's path ignore letter case, for a server that routes that way. */
  public PolicyLoader ignorePathCase(boolean ignore) {
    this.ignorePathCase = ignore;
    return this;
  }

  /**
   * Lets a conditional allow load that a later, wider allow makes pointless. It is for trying such
   * policies out, and not for enforcing them.
   */
  public PolicyLoader tolerateFirstMatch() {
    this.toleratesFirstMatch = true;
    return this;
  }

  /**
   * Returns a loader with the same sources and extensions, for trying the policies out. It has its
   * own limiters, which run on the given clock and also stand in for the shared store, and its own
   * conversations.
   */
  public PolicyLoader sandbox(InstantSource clock) {
    return copy()
        .clock(clock)
        .rateLimitStore(new StandInStore(new LocalRateLimitStore(clock)))
        .conversationStore(Conversations.inMemory().store(), conversations.lifetime());
  }

  /** The extensions that have been added. */
  public List<PolicyExtension> extensions() {
    return List.copyOf(extensions);
  }

  /** Lists the files that {@link #load} would read now, leaving out locations that it cannot. */
  public List<Resource> files() {
    return sources.files();
  }

  /**
   * Lists the files under the locations, checking them as {@link #load} does but compiling nothing.
   *
   * @throws PolicyLoadException if a location is missing or unreadable, or leaves a restriction out
   */
  public List<Resource> checkLocations() {
    Problems problems = new Problems();
    List<Resource> files = sources.locatedFiles(problems);
    return PolicyLoadException.unlessFailed(problems.errorCount() == 0 ? files : null, problems);
  }

  /**
   * Reads the files afresh and compiles everything. The version remembers this loader as it is now,
   * for {@link PolicyVersions} to reload from. Limiters of unchanged rules keep their counts from
   * one load to the next.
   *
   * @throws PolicyLoadException with every error found
   */
  public LoadedPolicies load() {
    return new LoadedPolicies(copy().read(null), null);
  }

  /** Reads the sources, and compiles them unless they are still what {@code before} was made of. */
  Configured read(@Nullable Configured before) {
    Problems problems =
        toleratesFirstMatch ? new Problems(Problems.Slip.FIRST_MATCH) : new Problems();
    Sources.Snapshot read = sources.read(problems);
    if (before != null && before.texts().equals(read.digest()) && problems.errorCount() == 0) {
      return before;
    }
    Engine engine = PolicyLoadException.unlessFailed(compiler().compile(read, problems), problems);
    return new Configured(this, read.digest(), engine);
  }

  PolicyLoader forCandidate(LocationSetting locations) {
    PolicyLoader copy = copy().rateLimitStore(new EndlessPermits(store.shared()));
    copy.sources.setLocations(new Locations(locations));
    return copy;
  }

  PolicyCompiler compiler() {
    return new PolicyCompiler(extensions(), clock, store, conversations, ignorePathCase);
  }

  private PolicyLoader copy() {
    PolicyLoader copy = new PolicyLoader(sources.copy());
    copy.extensions.addAll(extensions);
    copy.toleratesFirstMatch = toleratesFirstMatch;
    copy.conversations = conversations;
    return copy.clock(clock).rateLimitStore(store).ignorePathCase(ignorePathCase);
  }
}
