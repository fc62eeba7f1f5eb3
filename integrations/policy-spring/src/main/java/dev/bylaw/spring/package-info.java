/**
 * What an application uses: {@link dev.bylaw.spring.PolicyCheck}, {@link
 * dev.bylaw.spring.PolicyGuard}, and the beans with which it adapts them.
 */
@NullMarked
package dev.bylaw.spring;

import org.jspecify.annotations.NullMarked;
