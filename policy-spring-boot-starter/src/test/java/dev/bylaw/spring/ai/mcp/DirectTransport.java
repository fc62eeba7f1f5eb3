package dev.bylaw.spring.ai.mcp;

import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import reactor.core.publisher.Mono;

/** Hands messages to a server on the calling thread, as the servlet transports do. */
public final class DirectTransport implements McpStatelessServerTransport {
  private McpStatelessServerHandler handler;

  public Object send(String method, Object parameters) {
    return handler
        .handleRequest(McpTransportContext.EMPTY, new JSONRPCRequest("2.0", method, 1, parameters))
        .block()
        .result();
  }

  @Override
  public void setMcpHandler(McpStatelessServerHandler handler) {
    this.handler = handler;
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.empty();
  }
}
