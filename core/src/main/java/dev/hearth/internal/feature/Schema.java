package dev.hearth.internal.feature;

import static dev.hearth.api.InvalidInputException.requirePresent;

import dev.hearth.api.ImportRow;
import dev.hearth.api.InvalidInputException;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.UserId;
import dev.hearth.internal.access.PairTable;
import dev.hearth.internal.access.ProfileTable;
import dev.hearth.internal.audit.DerivedData;
import dev.hearth.internal.audit.DocumentCheck;
import dev.hearth.internal.audit.TableCheck;
import dev.hearth.internal.audit.TargetChecks;
import dev.hearth.internal.bulk.ImportSchema;
import dev.hearth.internal.bulk.RowImporter;
import dev.hearth.internal.bulk.RowType;
import dev.hearth.internal.cache.CachedTable;
import dev.hearth.internal.cipher.IdCiphers;
import dev.hearth.internal.erasure.Erasure;
import dev.hearth.internal.export.ExportSource;
import dev.hearth.internal.input.ReactionKinds;
import dev.hearth.internal.job.Cascade;
import dev.hearth.internal.job.JobHandler;
import dev.hearth.internal.job.JobTable;
import dev.hearth.internal.job.Purge;
import dev.hearth.internal.job.Sweep;
import dev.hearth.internal.migration.Migration;
import dev.hearth.internal.migration.Upgrade;
import dev.hearth.internal.privacy.Privacy;
import dev.hearth.internal.privacy.PrivacyChange;
import dev.hearth.internal.table.Table;
import dev.hearth.internal.targets.MarkTable;
import dev.hearth.internal.targets.TargetType;
import dev.hearth.internal.targets.TargetTypes;
import dev.hearth.spi.Index;
import dev.hearth.spi.Key;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the features have declared, under one collection prefix. Erasure, export, audit,
 * import and migration work from this alone. It does not change once it is built.
 */
public final class Schema {
  private static final Pattern PREFIX = Pattern.compile("[A-Za-z][A-Za-z0-9_]{0,63}");

  private final String prefix;
  private final ReactionKinds reactions;
  private final ProfileTable profiles;
  private final PairTable pairs;
  private final JobTable jobs;
  private final MarkTable marks;
  private final Erasure erasure;
  private final Privacy privacy;
  private final Purge purge;
  private final IdCiphers ciphers;
  private final Migration migration;
  private final TargetTypes targets = new TargetTypes();
  private final DerivedData<UserId> userData = new DerivedData<>();
  private final DerivedData<UserId> userChecks = new DerivedData<>();
  private final DerivedData<LikeTarget> targetData = new DerivedData<>();
  private final List<Table> tables = new ArrayList<>();
  private final List<Table> guests = new ArrayList<>();
  private final Map<Predicate<Key>, TableCheck> guestChecks = new LinkedHashMap<>();
  private final Set<String> erased = new HashSet<>();
  private final List<TableCheck> checks = new ArrayList<>();
  private final List<ExportSource> exports = new ArrayList<>();
  private final List<RowType<?>> rows = new ArrayList<>();
  private final Map<String, JobHandler> handlers = new HashMap<>();

  private @Nullable CachedTable cachedPosts;

  /** Refuses features that leave a table without an erasure or an audit. */
  public Schema(String prefix, ReactionKinds reactions, List<Feature> features) {
    this.reactions = reactions;
    this.prefix = checkPrefix(prefix);
    this.profiles = new ProfileTable(prefix);
    this.pairs = new PairTable(prefix);
    this.jobs = new JobTable(prefix);
    this.marks = new MarkTable(prefix, targets);
    this.erasure = new Erasure(jobs, targets);
    this.privacy = new Privacy(jobs, profiles);
    this.purge = new Purge(jobs);
    this.ciphers = new IdCiphers(prefix);
    this.migration = new Migration(jobs);
    features.forEach(feature -> feature.declare(this));
    handlers.putAll(erasure.handlers());
    handlers.putAll(Map.of(Privacy.JOB, privacy, Purge.JOB, purge, Migration.JOB, migration));
    tables.forEach(this::requireWhole);
  }

  public static String checkPrefix(String prefix) {
    if (!PREFIX.matcher(requirePresent(prefix, "collectionPrefix")).matches()) {
      throw new InvalidInputException(
          "the collection prefix must be a letter and up to 63 more letters, digits or underscores");
    }
    return prefix;
  }

  // What features declare.

  public <T extends Table> T table(T table) {
    tables.add(table);
    return table;
  }

  /** For documents of a further kind in another table's collection. */
  public <T extends Table> T sharingTable(T table) {
    guests.add(table);
    return table;
  }

  /** The check of those documents, which the audit of the whole collection hands them to. */
  public void auditPart(Predicate<Key> isPart, TableCheck check) {
    guestChecks.put(isPart, check);
  }

  public void target(TargetType type) {
    targets.add(type);
  }

  public void relation(Relation relation) {
    eraseWithUser(relation.table(), relation.userSweep(targets));
    eraseWithTarget(relation.table(), type -> true, relation.targetSweep(targets));
    export(ExportSource.of(relation.exportKind(), relation.ownedBy(), relation.export()));
    targetData.add(relation::countCheck);
  }

  public void eraseWithUser(Table table, Sweep<UserId> sweep) {
    erased.add(table.name());
    erasure.add(sweep);
  }

  /** For what goes in the last commit of a user's erasure. */
  public void eraseWithUser(Table table, Cascade.Ending<UserId> ending) {
    erased.add(table.name());
    erasure.add(ending);
  }

  public void eraseWithTarget(
      Table table, Predicate<TargetType> appliesTo, Sweep<LikeTarget> sweep) {
    erased.add(table.name());
    erasure.add(appliesTo, sweep);
  }

  /** For a table that a user's erasure need not visit. Say why beside the call. */
  public void needsNoErasure(Table table) {
    erased.add(table.name());
  }

  /** For a table that has {@link Expiry} tombstones, and declares their index. */
  public void purgeTombstones(Table table) {
    purge.add(table);
  }

  /** A sweep that runs after an account has become private, or else public. */
  public void onPrivacyChange(boolean toPrivate, Sweep<PrivacyChange> sweep) {
    privacy.add(toPrivate, sweep);
  }

  /** Tables are audited in the order of these calls, so edges should come before their counts. */
  public void audit(TableCheck check) {
    checks.add(check);
  }

  /** A further check of each live user, which an import does not need. */
  public void auditUser(Function<UserId, DocumentCheck> check) {
    userChecks.add(check);
  }

  /** A count or list of each user that derives from edges, for audits and recounts. */
  public void deriveForUser(Function<UserId, DocumentCheck> check) {
    userData.add(check);
  }

  /** As {@link #deriveForUser}, for what a {@link Relation} cannot say about targets. */
  public void deriveForTarget(Function<LikeTarget, DocumentCheck> check) {
    targetData.add(check);
  }

  public void export(ExportSource source) {
    exports.add(source);
  }

  public <R extends ImportRow> void importer(Class<R> rowClass, Supplier<RowImporter<R>> importer) {
    rows.add(new RowType<>(rowClass, importer));
  }

  public void job(String kind, JobHandler handler) {
    handlers.put(kind, handler);
  }

  public void upgrade(Upgrade upgrade) {
    migration.add(upgrade);
  }

  public void cachePosts(CachedTable posts) {
    cachedPosts = posts;
  }

  // What every feature may use.

  public String prefix() {
    return prefix;
  }

  public ReactionKinds reactions() {
    return reactions;
  }

  public ProfileTable profiles() {
    return profiles;
  }

  public PairTable pairs() {
    return pairs;
  }

  public JobTable jobs() {
    return jobs;
  }

  public MarkTable marks() {
    return marks;
  }

  public TargetTypes targets() {
    return targets;
  }

  public Erasure erasure() {
    return erasure;
  }

  public Privacy privacy() {
    return privacy;
  }

  public IdCiphers ciphers() {
    return ciphers;
  }

  public Purge purge() {
    return purge;
  }

  public TargetChecks targetChecks() {
    return new TargetChecks(targets, erasure, targetData);
  }

  /** Every feature's checks of a live user. */
  public DocumentCheck checksOf(UserId user) {
    return DocumentCheck.all(List.of(userData.of(user), userChecks.of(user)));
  }

  // What was declared.

  public List<Table> tables() {
    return List.copyOf(tables);
  }

  public List<Table> sharingTables() {
    return List.copyOf(guests);
  }

  public List<Index> indexes() {
    return Stream.concat(
            Stream.concat(tables.stream(), guests.stream())
                .flatMap(table -> table.indexes().stream()),
            migration.indexes().stream())
        .toList();
  }

  public List<TableCheck> checks() {
    List<TableCheck> all = new ArrayList<>(checks);
    guestChecks.forEach((isPart, part) -> all.replaceAll(whole -> whole.handing(isPart, part)));
    return List.copyOf(all);
  }

  public List<ExportSource> exports() {
    return List.copyOf(exports);
  }

  public ImportSchema imports() {
    return new ImportSchema(profiles, pairs, targets, List.copyOf(rows), userData, targetData);
  }

  public Map<String, JobHandler> handlers() {
    return Map.copyOf(handlers);
  }

  public CachedTable cachedPosts() {
    return Objects.requireNonNull(cachedPosts);
  }

  public Migration migration() {
    return migration;
  }

  private void requireWhole(Table table) {
    if (!erased.contains(table.name())) {
      throw new IllegalStateException("nothing erases the table " + table.name());
    }
    if (checks.stream().noneMatch(check -> check.table().name().equals(table.name()))) {
      throw new IllegalStateException("nothing audits the table " + table.name());
    }
  }
}
