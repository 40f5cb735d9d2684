package dev.stockade.order.webhooks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import dev.stockade.support.BadSettingException;
import dev.stockade.support.Secret;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebhookSettingsTest {

    private static final List<String> URLS = List.of("https://a.example/hook", "https://b.example/hook");

    /** For each receiver, the secrets under which Standard Webhooks' own library accepts what it is sent. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A,B      | A  | B
            A C, B   | AC | B
            C,B      | C  | B
            A        | A  | A
            """)
    void aReceiverCanCheckItsOwnSecretsAndNoOthers(String secrets, String first, String second) throws Exception {
        var accepted = new ArrayList<String>();
        for (Receiver receiver : settings(secrets).receivers()) {
            accepted.add(acceptedBy(receiver, "A") + acceptedBy(receiver, "B") + acceptedBy(receiver, "C"));
        }

        assertThat(accepted).containsExactly(first, second);
    }

    @ParameterizedTest
    @ValueSource(strings = {"A,B,C", "A,", "A B C,B", "A,short"})
    void secretsThatDoNotFitTheAddressesStopTheStart(String secrets) {
        assertThatThrownBy(() -> settings(secrets)).isInstanceOf(BadSettingException.class);
    }

    private static String acceptedBy(Receiver receiver, String letter) throws Exception {
        long now = Instant.now().getEpochSecond();
        try {
            new Webhook(spelledOut(letter))
                    .verify(
                            "{}",
                            Map.of(
                                    "webhook-id",
                                    List.of("id"),
                                    "webhook-timestamp",
                                    List.of(Long.toString(now)),
                                    "webhook-signature",
                                    List.of(receiver.sign("id", now, "{}"))));
            return letter;
        } catch (WebhookVerificationException wrong) {
            return "";
        }
    }

    private static WebhookSettings settings(String secrets) {
        return new WebhookSettings(URLS, Secret.of(spelledOut(secrets)));
    }

    private static String spelledOut(String letters) {
        return letters.replaceAll("[ABC]", "whsec_" + "$0".repeat(32));
    }
}
