package dev.bylaw;

/** How far a principal gets with calls of one kind, whatever their details. */
public enum Reach {
  /** Every such call is refused. */
  NEVER,
  /** It may depend on the call's details, the time, a limiter or an approval. */
  SOMETIMES,
  /** Every such call is allowed. */
  ALWAYS
}
