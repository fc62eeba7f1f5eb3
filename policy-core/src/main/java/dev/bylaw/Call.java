package dev.bylaw;

/** Something that a principal wants to do. */
public sealed interface Call permits Request, Action, ToolCall {}
