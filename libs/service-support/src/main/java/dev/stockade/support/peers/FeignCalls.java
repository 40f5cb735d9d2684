package dev.stockade.support.peers;

import dev.stockade.support.ErrorCode;
import dev.stockade.support.InternalHeaders;
import dev.stockade.support.ProcessSettings;
import dev.stockade.support.Refusal;
import dev.stockade.support.Trace;
import feign.RequestInterceptor;
import feign.RetryableException;
import feign.Retryer;
import feign.codec.Decoder;
import feign.codec.ErrorDecoder;
import java.net.SocketTimeoutException;
import org.apache.hc.client5.http.ConnectTimeoutException;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.cloud.openfeign.clientconfig.HttpClient5FeignConfiguration.HttpClientBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** How one service calls another. Every internal call is safe to repeat. */
@AutoConfiguration
@ConditionalOnClass(RequestInterceptor.class)
class FeignCalls {

    @Bean
    RequestInterceptor internalHeaders(ProcessSettings settings) {
        return request -> {
            // Removed first because a retry passes through here again.
            request.removeHeader(InternalHeaders.CREDENTIAL)
                    .removeHeader(InternalHeaders.TRAFFIC)
                    .removeHeader(Trace.PARENT)
                    .removeHeader(Trace.STATE);
            request.headerLiteral(
                    InternalHeaders.CREDENTIAL, settings.internalToken().reveal());
            Trace trace = Trace.inHand();
            if (trace != null) {
                trace.writeTo(request::headerLiteral);
            }
        };
    }

    /** Unlike a request, an answer may have unknown fields, so that a caller keeps working while its callee is upgraded. */
    @Bean
    Decoder answers(JsonMapper json) {
        var lenient = json.reader().without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
        return (response, type) -> {
            byte[] body = response.body().asInputStream().readAllBytes();
            return body.length == 0
                    ? null
                    : lenient.forType(json.constructType(type)).readValue(body);
        };
    }

    /** Internal calls give refusals as values, so any other status is an outage or a fault. */
    @Bean
    ErrorDecoder outageOrFault() {
        return (method, response) ->
                response.status() == ErrorCode.UNAVAILABLE.status().value()
                        ? Refusal.UNAVAILABLE.raise()
                        : new IllegalStateException(method + " answered " + response.status());
    }

    /** Otherwise Apache's client waits out Retry-After and resends, past any deadline of ours. */
    @Bean
    HttpClientBuilderCustomizer noHiddenRetries() {
        return client -> client.disableAutomaticRetries().disableContentCompression();
    }

    @Bean
    Retryer onceMoreElsewhere() {
        return new OnceMore();
    }

    /** A connection that broke or never opened is tried again, on another instance if there is one. A wait for the answer has used up the time. */
    private static final class OnceMore implements Retryer {

        private boolean retried;

        @Override
        public void continueOrPropagate(RetryableException failure) {
            Throwable cause = failure.getCause();
            if (retried || (cause instanceof SocketTimeoutException && !(cause instanceof ConnectTimeoutException))) {
                throw failure;
            }
            retried = true;
        }

        @Override
        public Retryer clone() {
            return new OnceMore();
        }
    }
}
