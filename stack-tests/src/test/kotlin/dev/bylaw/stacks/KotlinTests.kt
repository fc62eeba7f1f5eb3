package dev.bylaw.stacks

import dev.bylaw.spring.PolicyCheck
import dev.bylaw.spring.PolicyDeniedException
import dev.bylaw.spring.ReactivePolicyGuard
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.delay
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.asFlow
import kotlinx.coroutines.flow.catch
import kotlinx.coroutines.flow.map
import kotlinx.coroutines.flow.toList
import kotlinx.coroutines.reactor.asCoroutineContext
import kotlinx.coroutines.reactor.awaitSingle
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.withContext
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.AfterAll
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.TestInstance
import org.junit.jupiter.api.extension.ExtendWith
import org.springframework.security.authentication.TestingAuthenticationToken
import org.springframework.security.core.context.ReactiveSecurityContextHolder
import org.springframework.stereotype.Service
import org.springframework.web.bind.annotation.GetMapping
import org.springframework.web.bind.annotation.PathVariable
import org.springframework.web.bind.annotation.RestController

@JvmInline value class UserId(val value: String)

@JvmInline value class Money(val cents: Long)

data class Note(
    val owner: UserId,
    val price: Money? = null,
    val blocked: List<UserId> = listOf(),
    val isLocked: Boolean = false,
)

@Service
class Notes {
  @PolicyCheck(action = "note:edit", resource = "#note")
  suspend fun edit(note: Note): String = withContext(Dispatchers.Default) { "edited" }

  @PolicyCheck(action = "note:read", resource = "#result")
  suspend fun find(owner: String?): Note? {
    delay(1)
    return owner?.let { Note(UserId(it)) }
  }

  @PolicyCheck(action = "note:read", resource = "#result")
  fun all(vararg owners: String): Flow<Note> = owners.map { Note(UserId(it)) }.asFlow()

  @PolicyCheck(action = "note:read", resource = "#result")
  suspend fun allLater(vararg owners: String): Flow<Note> = owners.map { Note(UserId(it)) }.asFlow()

  @PolicyCheck(action = "note:read", resource = "#result", filter = true)
  suspend fun readable(): List<Note> = listOf(Note(UserId("ann")), Note(UserId("bob")))

  @PolicyCheck(action = "money:pay", resource = "#amount")
  suspend fun pay(amount: Money) = delay(1)

  @PolicyCheck(action = "money:pay", resource = "#result")
  fun quote(cents: Long): Money = Money(cents)

  @PolicyCheck suspend fun refund(amount: Money) = "refunded"
}

@RestController
class NoteHandlers(private val notes: Notes) {
  @GetMapping("/notes/{owner}")
  suspend fun note(@PathVariable owner: String): String =
      withContext(Dispatchers.IO) { notes.edit(Note(UserId(owner))) }

  @GetMapping("/flow/{owner}")
  fun flow(@PathVariable owner: String): Flow<String> = notes.all(owner).map { it.owner.value }

  @GetMapping("/quote/{cents}")
  fun quote(@PathVariable cents: Long): String = notes.quote(cents).cents.toString()
}

/** Suspending functions, flows, and data and value classes. */
@ExtendWith(LoopWatch::class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class KotlinTests {
  private val yaml =
      """
      policy:
        policies:
          - id: notes
            statements:
              - action: /**
              - {action: "note:*", condition: resource.owner == principal.id}
              - action: note:edit
                effect: deny
                condition: resource.isLocked or resource.blocked.contains(principal.id) or (resource.price != null and resource.price > 100)
              - {action: "money:pay", condition: resource.cents <= 100}
        tools.policies:
          - id: tools
            default: deny
            rules: [{id: small, match: {toolName: refund, condition: arguments.amount <= 100}, action: allow}]
      """
          .trimIndent()

  private val server =
      Server.start(Stack.REACTIVE, yaml, Notes::class.java, NoteHandlers::class.java)
  private val notes = server.bean(Notes::class.java)
  private val ann = UserId("ann")

  @AfterAll fun stop() = server.close()

  @Test
  fun `a suspending function is checked as the caller in its context`() {
    assertThat(asAnn { notes.edit(Note(ann)) }).isEqualTo("edited")
    assertThat(asAnn { notes.edit(Note(UserId("bob"))) }).isEqualTo("refused")
    assertThat(runCatching { runBlocking { notes.edit(Note(ann)) } }.exceptionOrNull())
        .isInstanceOf(PolicyDeniedException::class.java)
  }

  @Test
  fun `its result is checked or filtered`() {
    assertThat(asAnn { notes.find("ann") }).isEqualTo(Note(ann))
    assertThat(asAnn { notes.find("bob") }).isEqualTo("refused")
    assertThat(asAnn { notes.find(null) }).isNull()
    assertThat(asAnn { notes.readable() }).isEqualTo(listOf(Note(ann)))
  }

  @Test
  fun `each value of a flow is checked as it is collected`() {
    suspend fun owners(flow: Flow<Note>) =
        flow.map { it.owner.value }.catch { emit("refused") }.toList()
    val expected = listOf("ann", "refused")
    val assembledByNobody = notes.all("ann", "bob", "ann")
    assertThat(asAnn { owners(assembledByNobody) }).isEqualTo(expected)
    assertThat(asAnn { owners(notes.allLater("ann", "bob", "ann")) }).isEqualTo(expected)
  }

  @Test
  fun `a value class within a resource is the value in it`() {
    assertThat(asAnn { notes.edit(Note(ann, Money(100), listOf(UserId("bob")))) }).isEqualTo("edited")
    assertThat(asAnn { notes.edit(Note(ann, price = Money(101))) }).isEqualTo("refused")
    assertThat(asAnn { notes.edit(Note(ann, blocked = listOf(ann))) }).isEqualTo("refused")
    assertThat(asAnn { notes.edit(Note(ann, isLocked = true)) }).isEqualTo("refused")
  }

  @Test
  fun `a value class as the resource has its property`() {
    val guard = server.bean(ReactivePolicyGuard::class.java)
    assertThat(asAnn { notes.pay(Money(100)) }).isEqualTo(Unit)
    assertThat(asAnn { notes.pay(Money(101)) }).isEqualTo("refused")
    assertThat(asAnn { guard.check("money:pay", Money(100)).awaitSingle().permitted() }).isEqualTo(true)
    assertThat(server.get("ann", "/quote/100").body()).isEqualTo("100")
    assertThat(server.status("ann", "/quote/101")).isEqualTo(403)
  }

  @Test
  fun `a tool has the name and the arguments of its source`() {
    assertThat(asAnn { notes.refund(Money(100)) }).isEqualTo("refunded")
    assertThat(asAnn { notes.refund(Money(101)) }).isEqualTo("refused")
  }

  @Test
  fun `handlers pass the request's caller on`() {
    for (path in listOf("/notes/ann", "/flow/ann")) {
      assertThat(server.status("ann", path)).isEqualTo(200)
      assertThat(server.status("bob", path)).isEqualTo(403)
      assertThat(server.status(null, path)).isEqualTo(401)
    }
  }

  private fun asAnn(work: suspend () -> Any?): Any? {
    val caller = TestingAuthenticationToken("ann", "", "ROLE_USER")
    val context = ReactiveSecurityContextHolder.withAuthentication(caller)
    return runBlocking(context.readOnly().asCoroutineContext()) {
      try {
        work()
      } catch (_: PolicyDeniedException) {
        "refused"
      }
    }
  }
}
