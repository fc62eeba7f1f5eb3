package dev.bylaw.sample;

import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.JpaSpecificationExecutor;
import org.springframework.data.jpa.repository.Query;

interface OrderRepository extends JpaRepository<Order, Long>, JpaSpecificationExecutor<Order> {

  @Query("select coalesce(sum(o.total - o.refunded), 0) from Order o where o.tenantId = :tenantId")
  int sales(String tenantId);
}
