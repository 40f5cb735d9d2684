package dev.stockade.order.stripe;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.stripe.Stripe;
import com.stripe.StripeClient;
import com.stripe.exception.ApiConnectionException;
import com.stripe.exception.CardException;
import com.stripe.exception.IdempotencyException;
import com.stripe.exception.InvalidRequestException;
import com.stripe.exception.StripeException;
import com.stripe.model.PaymentIntent;
import com.stripe.net.HttpURLConnectionClient;
import com.stripe.net.RequestOptions;
import com.stripe.net.StripeRequest;
import com.stripe.net.StripeResponse;
import com.stripe.param.EventListParams;
import com.stripe.param.PaymentIntentRetrieveParams;
import com.stripe.param.RefundCreateParams;
import com.stripe.param.RefundListParams;
import com.stripe.param.checkout.SessionCreateParams;
import com.stripe.param.checkout.SessionListParams;
import com.stripe.param.checkout.SessionRetrieveParams;
import com.stripe.service.V1Services;
import dev.stockade.order.provider.ConditionalOnProvider;
import dev.stockade.order.provider.PaymentProvider;
import dev.stockade.order.provider.ProviderException;
import dev.stockade.order.shop.Pace;
import dev.stockade.order.shop.Shop;
import dev.stockade.support.BadSettingException;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.ProcessSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Stripe Checkout, with manual capture. */
@Component
@ConditionalOnProvider
class StripeProvider implements PaymentProvider {
    private interface Call<T> {
        T make() throws StripeException;
    }

    /** In the metadata of what this shop makes at Stripe. */
    private static final String MARK = "stockade";

    /** Stripe takes 30 minutes to 24 hours. The page is closed with the hold, and this only ends one that never is. */
    private static final Duration SHORTEST_PAGE = Duration.ofMinutes(35);

    private static final Duration LONGEST_PAGE = Duration.ofHours(24).minusMinutes(5);
    private static final long PAGE_SIZE = 100;

    static {
        // Otherwise the library reports its timings, and writes an id under the home folder.
        Stripe.enableTelemetry = false;
    }

    private final StripeSettings settings;
    private final V1Services stripe;

    StripeProvider(StripeSettings settings, ProcessSettings process, Shop shop, JdbcClient jdbc) {
        shop.requirePublicUrl("Stripe's page");
        if (settings.isLive() && process.sandbox()) {
            throw new BadSettingException(
                    "stockade.sandbox",
                    "false with a live Stripe key, since anyone can pay a sandbox's orders with no money");
        }

        var pace = new Pace(jdbc, "stripe pace", settings.callsPerSecond());
        this.settings = settings;
        this.stripe = StripeClient.builder()
                .setApiKey(requireNonNull(settings.secretKey()).reveal())
                .setApiBase(requireNonNullElse(settings.apiBase(), Stripe.LIVE_API_BASE)
                        .replaceFirst("/$", ""))
                .setConnectTimeout(3_000)
                .setReadTimeout(20_000)
                .setMaxNetworkRetries(0)
                .setHttpClient(new HttpURLConnectionClient() {
                    @Override
                    public StripeResponse request(StripeRequest request) throws ApiConnectionException {
                        pace.await(1);
                        return super.request(request);
                    }
                })
                .build()
                .v1();
    }

    @Override
    public String name() {
        return "stripe";
    }

    /** One line for the whole order, whose sums the buyer has seen. Cards only: a method that settles in days does not suit a hold. */
    @Override
    public Page openPage(Bill bill) {
        Instant now = Instant.now();
        Instant expiry = Collections.min(
                List.of(now.plus(LONGEST_PAGE), Collections.max(List.of(now.plus(SHORTEST_PAGE), bill.payBy()))));
        var price = SessionCreateParams.LineItem.PriceData.builder()
                .setCurrency(bill.currency().toLowerCase(Locale.ROOT))
                .setUnitAmount(StripeAmounts.toStripe(bill.amount(), bill.currency()))
                .setProductData(SessionCreateParams.LineItem.PriceData.ProductData.builder()
                        .setName(bill.description())
                        .build());
        var payment = SessionCreateParams.PaymentIntentData.builder()
                .setCaptureMethod(SessionCreateParams.PaymentIntentData.CaptureMethod.MANUAL)
                .setDescription(bill.description())
                .putMetadata(MARK, bill.orderId().toString());
        var session = call(() -> stripe.checkout()
                .sessions()
                .create(SessionCreateParams.builder()
                        .setMode(SessionCreateParams.Mode.PAYMENT)
                        .addPaymentMethodType(SessionCreateParams.PaymentMethodType.CARD)
                        .addLineItem(SessionCreateParams.LineItem.builder()
                                .setQuantity(1L)
                                .setPriceData(price.build())
                                .build())
                        .setPaymentIntentData(payment.build())
                        .setClientReferenceId(bill.orderId().toString())
                        .setCustomerEmail(bill.email())
                        .setSuccessUrl(bill.returnUrl() + "?paid")
                        .setCancelUrl(bill.returnUrl())
                        .setExpiresAt(expiry.getEpochSecond())
                        .build()));
        return new Page(session.getId(), session.getUrl());
    }

    @Override
    public void closePage(String pageId) {
        call(() -> stripe.checkout().sessions().expire(pageId));
    }

    @Override
    public Standing read(String pageId) {
        var session = call(() -> stripe.checkout()
                .sessions()
                .retrieve(
                        pageId,
                        SessionRetrieveParams.builder()
                                .addExpand("payment_intent.latest_charge")
                                .build()));
        PaymentIntent intent = session.getPaymentIntentObject();
        Stage unpaid = session.getStatus().equals("expired") ? Stage.ENDED : Stage.OPEN;
        if (intent == null) {
            return new Standing(unpaid, null, 0, null);
        }
        Stage stage = switch (intent.getStatus()) {
            case "requires_capture" -> Stage.AUTHORISED;
            case "succeeded" -> Stage.CAPTURED;
            case "canceled" -> Stage.ENDED;
            // On a page that is complete, it is a capture that has failed.
            case "requires_payment_method" -> session.getStatus().equals("open") ? Stage.OPEN : Stage.ENDED;
            default -> unpaid;
        };
        String card = Optional.ofNullable(intent.getLatestChargeObject())
                .map(charge -> charge.getPaymentMethodDetails())
                .map(details -> details.getCard())
                .map(details -> details.getFingerprint())
                .orElse(null);
        return new Standing(
                stage, intent.getId(), StripeAmounts.fromStripe(intent.getAmount(), intent.getCurrency()), card);
    }

    @Override
    public void capture(String reference) {
        String status = call(() -> stripe.paymentIntents().capture(reference)).getStatus();
        if (!status.equals("succeeded")) {
            throw new ProviderException(ProviderException.Kind.UNKNOWN, "The capture is " + status + ".");
        }
    }

    @Override
    public void cancel(String reference) {
        call(() -> stripe.paymentIntents().cancel(reference));
    }

    @Override
    public Charge readCharge(String reference) {
        var intent = call(() -> stripe.paymentIntents()
                .retrieve(
                        reference,
                        PaymentIntentRetrieveParams.builder()
                                .addExpand("latest_charge")
                                .build()));
        var refunds = new ArrayList<Refund>();
        var query = RefundListParams.builder().setPaymentIntent(reference).setLimit(PAGE_SIZE);
        for (boolean more = true; more; ) {
            var page = call(() -> stripe.refunds().list(query.build()));
            for (var refund : page.getData()) {
                refunds.add(new Refund(
                        refund.getId(),
                        StripeAmounts.fromStripe(refund.getAmount(), refund.getCurrency()),
                        refund.getMetadata() != null && refund.getMetadata().containsKey(MARK),
                        refund.getStatus().matches("failed|canceled")));
                query.setStartingAfter(refund.getId());
            }
            more = page.getHasMore();
        }
        return new Charge(
                StripeAmounts.fromStripe(intent.getAmountReceived(), intent.getCurrency()),
                intent.getLatestChargeObject().getDisputed(),
                refunds);
    }

    @Override
    public void refund(String reference, long amount, String currency, String key) {
        call(() -> stripe.refunds()
                .create(
                        RefundCreateParams.builder()
                                .setPaymentIntent(reference)
                                .setAmount(StripeAmounts.toStripe(amount, currency))
                                .putMetadata(MARK, key)
                                .build(),
                        RequestOptions.builder().setIdempotencyKey(key).build()));
    }

    @Override
    public void newsSince(Instant time, Consumer<News> reader) {
        var query = EventListParams.builder()
                .addAllType(StripeEvents.TYPES)
                .setLimit(PAGE_SIZE)
                .setCreated(EventListParams.Created.builder()
                        .setGte(time.getEpochSecond())
                        .build());
        for (boolean more = true; more; ) {
            var page = call(() -> stripe.events().list(query.build()));
            for (var event : page.getData()) {
                StripeEvents.subjectOf(JsonMapper.shared()
                                .readTree(event.getDataObjectDeserializer().getRawJson()))
                        .ifPresent(
                                subject -> reader.accept(new News(subject, Instant.ofEpochSecond(event.getCreated()))));
                query.setStartingAfter(event.getId());
            }
            more = page.getHasMore();
        }
    }

    @Override
    public List<String> check() {
        call(() -> stripe.checkout()
                .sessions()
                .list(SessionListParams.builder().setLimit(1L).build()));
        call(() -> stripe.events().list(EventListParams.builder().setLimit(1L).build()));
        var notes = new ArrayList<String>();
        if (!settings.isLive()) {
            notes.add("TEST_KEY");
        }
        if (settings.webhookSecret() == null) {
            notes.add("NO_WEBHOOK");
        }
        return notes;
    }

    /** A wrong key is not taken for a refusal: the payment waits until it is put right. */
    private static <T> T call(Call<T> call) {
        try {
            return call.make();
        } catch (StripeException failure) {
            var kind = ProviderException.Kind.UNKNOWN;
            if (failure instanceof CardException
                    || (failure instanceof InvalidRequestException
                            && List.of(400, 404).contains(failure.getStatusCode()))) {
                kind = ProviderException.Kind.DECLINED;
            } else if (failure instanceof IdempotencyException
                    || requireNonNullElse(failure.getStatusCode(), 0) == 500) {
                kind = ProviderException.Kind.KEY_SPENT;
            }
            throw new ProviderException(
                    kind,
                    Inputs.shortened(
                            failure.getStripeError() == null
                                    ? "Stripe did not answer: " + NestedExceptionUtils.getMostSpecificCause(failure)
                                    : String.valueOf(failure.getStripeError().getMessage()),
                            Inputs.MAX_NAME_LENGTH));
        }
    }
}
