/** What the application offers (endpoints, actions and tools), and who can reach it. */
@NullMarked
package dev.bylaw.spring.inventory;

import org.jspecify.annotations.NullMarked;
