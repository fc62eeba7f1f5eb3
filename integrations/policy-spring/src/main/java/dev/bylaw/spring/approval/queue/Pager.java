package dev.bylaw.spring.approval.queue;

import static dev.bylaw.spring.approval.Approvals.MAX_PAGE_LENGTH;
import static dev.bylaw.spring.approval.Approvals.MAX_PAGE_SIZE;

import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.Approvals.Page;
import java.util.ArrayList;
import java.util.List;
import org.springframework.util.Assert;

/**
 * Cuts a run of requests into pages, and keeps one. A page ends when it has its number of requests
 * or its amount of text. No call is ever cut short, since an approver must see all that will run.
 */
final class Pager {
  private final int wanted;
  private final int size;
  private final List<ApprovalRequest> content = new ArrayList<>();
  private int page;
  private int count;
  private long length;

  Pager(int wanted, int size) {
    Assert.isTrue(wanted >= 0, "page must not be negative");
    Assert.isTrue(size > 0 && size <= MAX_PAGE_SIZE, "size must be from 1 to " + MAX_PAGE_SIZE);
    this.wanted = wanted;
    this.size = size;
  }

  /** Takes the next request, or returns false if it comes after the wanted page. */
  boolean offer(ApprovalRequest request) {
    long added = CallSize.of(request.call()).length();
    if (count == size || (count > 0 && length + added > MAX_PAGE_LENGTH)) {
      if (page == wanted) {
        return false;
      }
      page++;
      count = 0;
      length = 0;
    }
    count++;
    length += added;
    if (page == wanted) {
      content.add(request);
    }
    return true;
  }

  Page toPage(boolean hasNext) {
    return new Page(List.copyOf(content), wanted, size, hasNext);
  }
}
