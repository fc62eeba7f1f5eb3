package dev.bylaw.spring.autoconfigure;

import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings of a second version of the policies, which decides nothing.
 *
 * @param locations What policy.locations would be for the candidate. Each call is also put to those
 *     policies, and where they would answer differently, that is logged and counted.
 */
@ConfigurationProperties(prefix = "policy.candidate", ignoreUnknownFields = false)
public record CandidateProperties(@DefaultValue List<String> locations) {}
