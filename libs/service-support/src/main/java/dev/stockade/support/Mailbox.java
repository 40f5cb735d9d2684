package dev.stockade.support;

import java.util.Locale;
import java.util.Set;

/** Tells when two e-mail addresses are one mailbox, by only those rules that their provider publishes. */
public final class Mailbox {

    private static final Set<String> GMAIL = Set.of("gmail.com", "googlemail.com");

    /** These deliver name+tag to name, and allow no plus in a name. Dots matter, and so does the domain. */
    private static final Set<String> TAKING_TAGS = Set.of(
            "outlook.com", "hotmail.com", "live.com", "icloud.com", "fastmail.com", "proton.me", "protonmail.com");

    private Mailbox() {}

    /** The form that all spellings of a valid address share. Mail is never sent to it. */
    public static String of(String address) {
        String lower = address.toLowerCase(Locale.ROOT);
        String domain = lower.substring(lower.indexOf('@') + 1);
        String name = lower.split("[+@]", 2)[0];
        if (GMAIL.contains(domain)) {
            return name.replace(".", "") + "@gmail.com";
        }
        return TAKING_TAGS.contains(domain) ? name + "@" + domain : lower;
    }
}
