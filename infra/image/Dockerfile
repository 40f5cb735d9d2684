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
USER 10001:10001
ENV SERVER_ADDRESS=0.0.0.0 SERVER_PORT=8080 MANAGEMENT_SERVER_ADDRESS=0.0.0.0 MANAGEMENT_SERVER_PORT=8081
EXPOSE 8080 8081
# In bash, since Java base images need not have curl or wget.
HEALTHCHECK --interval=5s --timeout=5s --start-period=5m CMD ["bash", "-c", \
  "exec 3<>/dev/tcp/127.0.0.1/$SERVER_PORT && printf 'GET /readyz HTTP/1.0\\r\\n\\r\\n' >&3 && read -r _ status _ <&3 && [[ $status == 200 ]]"]
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=40", "-XX:+ExitOnOutOfMemoryError", "-jar", "service.jar"]
