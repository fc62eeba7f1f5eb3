# Tests leave the sample's own database alone.
spring.datasource.url: jdbc:h2:mem:${random.uuid}
