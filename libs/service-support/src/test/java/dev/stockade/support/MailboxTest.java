package dev.stockade.support;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MailboxTest {

    @ParameterizedTest
    @CsvSource({
        "a.b+2@gmail.com, ab@gmail.com, true",
        "A.B@GoogleMail.com, ab+x+y@gmail.com, true",
        "ann+drop@outlook.com, Ann@outlook.com, true",
        "a.nn@outlook.com, ann@outlook.com, false",
        "ann@hotmail.com, ann@outlook.com, false",
        "ann+1@example.com, ann@example.com, false",
        "a.nn@example.com, ann@example.com, false",
        "ann-1@yahoo.com, ann@yahoo.com, false",
        "a.b@gmail.com.example, ab@gmail.com.example, false"
    })
    void onlyAProvidersOwnRulesMakeTwoAddressesOne(String one, String other, boolean same) {
        assertThat(Mailbox.of(one).equals(Mailbox.of(other))).isEqualTo(same);
    }
}
