# The image of any of the four services, from its built jar:
#   docker build -f infra/image/Dockerfile --build-arg SERVICE=gateway -t stockade/gateway gateway/target
ARG BASE_IMAGE=eclipse-temurin:25-jre

FROM ${BASE_IMAGE} AS layers
ARG SERVICE
COPY ${SERVICE}.jar /service.jar
RUN java -Djarmode=tools -jar /service.jar extract --layers --destination /layers

FROM ${BASE_IMAGE}
WORKDIR /app
# What changes least comes first, so that a new release pushes and pulls only the last layers.
COPY --from=layers /layers/dependencies/ ./
COPY --from=layers /layers/snapshot-dependencies/ ./
COPY --from=layers /layers/application/ ./
# A class archive makes each start faster. Its classes are listed by a start with no stores, which may end in an error.
# The JVM passes over an archive that is missing or does not fit it.
RUN secret=$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n') nowhere=127.0.0.1:9 \
  && (java -XX:DumpLoadedClassList=/tmp/classes.list -Dspring.context.exit=onRefresh -jar service.jar \
    --server.address=127.0.0.1 --management.server.address=127.0.0.1 --spring.flyway.enabled=false \
    --spring.data.redis.url=redis://$nowhere --spring.datasource.url=jdbc:postgresql://$nowhere/none \
    --spring.datasource.username=none --spring.datasource.password=$secret \
    --stockade.internal-token=$secret --stockade.operator-token=$secret --stockade.token-secret=$secret \
    --stockade.services.cart=http://$nowhere --stockade.services.order=http://$nowhere \
    --stockade.services.inventory=http://$nowhere >/dev/null 2>&1 || true) \
  && java -Xshare:dump -XX:+IgnoreUnrecognizedVMOptions -XX:+AOTClassLinking -XX:SharedClassListFile=/tmp/classes.list \
    -XX:SharedArchiveFile=classes.jsa -cp service.jar >/dev/null \
  && rm /tmp/classes.list
USER 10001:10001
ENV SERVER_ADDRESS=0.0.0.0 SERVER_PORT=8080 MANAGEMENT_SERVER_ADDRESS=0.0.0.0 MANAGEMENT_SERVER_PORT=8081
EXPOSE 8080 8081
# In bash, since Java base images need not have curl or wget.
HEALTHCHECK --interval=5s --timeout=5s --start-period=5m CMD ["bash", "-c", \
  "exec 3<>/dev/tcp/127.0.0.1/$SERVER_PORT && printf 'GET /readyz HTTP/1.0\\r\\n\\r\\n' >&3 && read -r _ status _ <&3 && [[ $status == 200 ]]"]
# The compiler's threads are nicer than those that start the service and serve buyers.
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=40", "-XX:+ExitOnOutOfMemoryError", "-XX:SharedArchiveFile=classes.jsa", \
  "-XX:ThreadPriorityPolicy=1", "-XX:CompilerThreadPriority=5", "-jar", "service.jar"]
