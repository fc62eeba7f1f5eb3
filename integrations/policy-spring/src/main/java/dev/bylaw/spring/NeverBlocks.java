package dev.bylaw.spring;

/**
 * Marks a bean that never waits for I/O or a lock, and so may be called on an event loop.
 *
 * <p>Where the application has an {@link AuditSink}, {@link PrincipalCustomizer} or another such
 * bean without this mark, each reactive decision is made on a virtual thread.
 */
public interface NeverBlocks {}
