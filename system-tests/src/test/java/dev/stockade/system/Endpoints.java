package dev.stockade.system;

import static dev.stockade.system.BadValues.FLAG;
import static dev.stockade.system.BadValues.ID;
import static dev.stockade.system.BadValues.TIME;
import static dev.stockade.system.BadValues.number;
import static dev.stockade.system.BadValues.orNull;
import static dev.stockade.system.BadValues.text;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** The endpoints that take JSON. SALE, SKU, HELD and PAID stand for a real sale, product and two orders. */
final class Endpoints {

    private static final long BILLION = 1_000_000_000;
    private static final String SALE = "PUT /api/admin/sales/SALE-new";
    private static final String SALE_EDIT = "PATCH /api/admin/sales/SALE";
    private static final String PRODUCT = "PUT /api/admin/products/SKU-new";
    private static final String PRODUCT_EDIT = "PATCH /api/admin/products/SKU";
    private static final String LISTING = "PUT /api/admin/listings/SKU-new";
    private static final String SHOP = "PATCH /api/admin/shop";
    static final String ADJUSTMENT = "POST /api/admin/products/SKU/adjustments";
    private static final String PAYMENT = "POST /api/admin/orders/HELD/payment";
    static final String ORDER = "POST /api/orders";
    private static final String JOIN = "POST /api/waiting-room/SALE";
    private static final String ZONE = "PUT /api/admin/shipping-zones/SKU";
    private static final String PART_REFUND = "POST /api/admin/orders/PAID/refunds";
    private static final String EXCHANGE = "POST /api/admin/orders/PAID/exchanges";
    private static final String DELIVERY = "PUT /api/orders/HELD/delivery";
    private static final String CROWD = "POST /api/admin/crowds";
    private static final String CODES = "POST /api/admin/sales/SALE/codes";
    private static final String BULK = "POST /api/admin/bulk-actions";
    static final String LINE = "{'sku':'SKU','quantity':1}";

    private Endpoints() {}

    /** A call, its body with ? for one field's value, and the values to refuse. */
    static Stream<Arguments> fields() {
        List<String> quantity = orNull(number(1, 10_000));
        String tooManyLines = IntStream.rangeClosed(0, 100)
                .mapToObj(i -> LINE.replace("SKU", "SKU-" + i))
                .toList()
                .toString();
        List<String> lines = List.of("null", "[]", "[null]", "[7]", "{}", tooManyLines);
        List<String> emails = List.of(
                "'a'",
                "'a@b'",
                "'a@b.co,c@d.co'",
                "'A <a@b.co>'",
                "'a@b.co\\r\\nBcc: c@d.co'",
                "'a..b@c.co'",
                "'é@b.co'",
                "7");
        List<String> pictures = List.of("'javascript:alert(1)'", "'http://example.com/a.png'", "'//example.com'", "7");
        return Stream.of(
                arguments("POST /api/admin/buyer-tokens", "{'buyerId':?}", orNull(text(255))),
                arguments(SALE, "{'name':?}", orNull(text(200))),
                arguments(SALE, "{'name':'n','opensAt':?}", TIME),
                arguments(SALE, "{'name':'n','closesAt':?}", TIME),
                arguments(SALE, "{'name':'n','holdSeconds':?}", number(1, 86_400)),
                arguments(SALE, "{'name':'n','limitPerBuyer':?}", number(1, Integer.MAX_VALUE)),
                arguments(SALE_EDIT, "{'name':?}", orNull(text(200))),
                arguments(SALE_EDIT, "{'opensAt':?}", TIME),
                arguments(
                        SALE_EDIT,
                        "{'opensAt':'2030-01-02T00:00:00Z','closesAt':?}",
                        List.of("'2030-01-01T00:00:00Z'")),
                arguments(SALE_EDIT, "{'holdSeconds':?}", number(1, 86_400)),
                arguments(SALE_EDIT, "{'paused':?}", FLAG),
                arguments(SALE, "{'name':'n','maxUnpaidOrders':?}", number(1, 1_000)),
                arguments(PRODUCT, "{'name':?,'price':1,'total':1}", orNull(text(200))),
                arguments(PRODUCT, "{'name':'n','price':?,'total':1}", orNull(number(0, BILLION))),
                arguments(PRODUCT, "{'name':'n','price':1,'total':?}", orNull(number(0, BILLION))),
                arguments(PRODUCT, "{'name':'n','price':1,'total':1,'sale':?}", ID),
                arguments(PRODUCT, "{'name':'n','price':1,'total':1,'imageUrl':?}", pictures),
                arguments(PRODUCT_EDIT, "{'name':?}", orNull(text(200))),
                arguments(PRODUCT_EDIT, "{'price':?}", orNull(number(0, BILLION))),
                arguments(PRODUCT_EDIT, "{'sale':?}", ID),
                arguments(PRODUCT_EDIT, "{'total':?}", List.of("20")),
                arguments(SALE_EDIT, "{'visibility':?}", List.of("'HIDDEN'", "'ARCHIVED'", "0")),
                arguments(SALE_EDIT, "{'heroUrl':?}", pictures),
                arguments(PRODUCT_EDIT, "{'listing':?}", ID),
                arguments(PRODUCT_EDIT, "{'options':?}", List.of("{'Size':'9'}", "[]", "{'Size':9}", "{'Size':null}")),
                arguments(LISTING, "{'name':?}", orNull(text(200))),
                arguments(
                        LISTING,
                        "{'name':'n','description':?}",
                        List.of("7", "'a\\u0000'", "'" + "x".repeat(10_001) + "'")),
                arguments(LISTING, "{'name':'n','pictures':[?]}", orNull(pictures)),
                arguments(
                        LISTING,
                        "{'name':'n','options':?}",
                        List.of("[null]", "{}", "[{'name':'a'}]", "[{'name':'a','values':[]}]")),
                arguments(LISTING, "{'name':'n','options':[{'name':?,'values':['a']}]}", orNull(text(30))),
                arguments(LISTING, "{'name':'n','options':[{'name':'n','values':['a',?]}]}", orNull(text(100))),
                arguments(LISTING + "/grid", "{'listing':?,'variants':[]}", List.of("null", "[]")),
                arguments(
                        LISTING + "/grid", "{'listing':{'name':'n'},'variants':?}", List.of("null", "[null]", "[{}]")),
                arguments(
                        LISTING + "/grid",
                        "{'listing':{'name':'n'},'variants':[{'sku':'SKU-new','price':?,'total':1}]}",
                        orNull(number(0, BILLION))),
                arguments(SHOP, "{'name':?}", text(200)),
                arguments(SHOP, "{'logoUrl':?}", pictures),
                arguments(SHOP, "{'accentColor':?}", List.of("'red'", "'#fff'", "'#ffffff;'", "7")),
                arguments(SHOP, "{'languages':?}", List.of("[]", "['fr']", "['en','en']", "[null]", "'en'")),
                arguments(SHOP, "{'links':{'terms':?}}", orNull(pictures)),
                arguments(ADJUSTMENT, "{'delta':?,'reason':'r'}", orNull(number(-BILLION, BILLION - 10))),
                arguments(ADJUSTMENT, "{'delta':1,'reason':?}", orNull(text(10_000))),
                arguments("POST /api/cart/lines", "{'sku':?,'quantity':1}", orNull(ID)),
                arguments("POST /api/cart/lines", "{'sku':'SKU','quantity':?}", quantity),
                arguments("PUT /api/cart/lines/SKU", "{'quantity':?}", quantity),
                arguments(ORDER, "{'lines':?}", lines),
                arguments(ORDER, "{'lines':[{'sku':?,'quantity':1}]}", orNull(ID)),
                arguments(ORDER, "{'lines':[{'sku':'SKU','quantity':?}]}", quantity),
                arguments(ORDER, "{'lines':[" + LINE + ",{'sku':'SKU','quantity':?}]}", List.of("-1", "10000")),
                arguments(ORDER, "{'lines':[" + LINE + "],'expectedTotal':?}", List.of("-1", "1999.5", "'1999'")),
                arguments(ORDER, "{'lines':[" + LINE + "],'cartVersion':?}", List.of("'both'")),
                arguments(ORDER, "{'cartVersion':?}", orNull(text(10_000))),
                arguments(PAYMENT, "{'reference':?,'amount':1999}", orNull(text(10_000))),
                arguments(PAYMENT, "{'reference':'r','amount':?}", List.of("null", "-1", "1999.5", "'1999'", "1e400")),
                arguments(SALE, "{'name':'n','waitingRoom':{'turnSeconds':?}}", orNull(number(1, 3_600))),
                arguments(JOIN, "{'sku':?,'quantity':1}", orNull(ID)),
                arguments(JOIN, "{'sku':'SKU','quantity':?}", quantity),
                arguments(ORDER, "{'lines':[" + LINE + "],'metadata':{'note':?}}", orNull(text(500))),
                arguments("POST /api/admin/sales/SALE/dry-runs", "{'buyers':?}", orNull(number(1, 100_000))),
                arguments(CROWD, "{'sale':?,'buyers':1}", orNull(ID)),
                arguments(CROWD, "{'sale':'SALE','sku':?,'buyers':1}", ID),
                arguments(CROWD, "{'sale':'SALE','buyers':?}", orNull(number(1, 5_000))),
                arguments("POST /api/admin/keys", "{'name':?,'scopes':['orders']}", orNull(ID)),
                arguments(
                        "POST /api/admin/keys",
                        "{'name':'SKU','scopes':?}",
                        List.of("null", "[]", "[null]", "['all']", "[0]")),
                arguments("POST /api/admin/blocked-buyers", "{'buyerId':?,'reason':'r'}", orNull(text(255))),
                arguments("POST /api/admin/blocked-buyers", "{'buyerId':'SKU','reason':?}", orNull(text(200))),
                arguments("POST /api/admin/blocked-buyers/removals", "{'buyerId':?}", orNull(text(255))),
                arguments("POST /api/admin/orders/HELD/extension", "{'seconds':?}", orNull(number(1, 1_800))),
                arguments("POST /api/admin/orders/PAID/fulfilment", "{'reference':?}", orNull(text(10_000))),
                arguments(SALE_EDIT, "{'ships':?}", FLAG),
                arguments("POST /api/sign-in/codes", "{'email':?}", orNull(emails)),
                arguments("POST /api/sign-in/tokens", "{'requestId':'r','code':?}", orNull(text(200))),
                arguments(
                        ZONE,
                        "{'name':'n','regions':?,'fee':1}",
                        List.of("null", "[]", "[null]", "['UK']", "['USA']", "['US-']", "['US-CALI']", "'US'")),
                arguments(ZONE, "{'name':'n','regions':['BV'],'fee':?}", orNull(number(0, BILLION))),
                arguments(
                        ZONE,
                        "{'name':'n','regions':['BV'],'fee':1,'taxPercent':?}",
                        List.of("7.25", "'7,25'", "'-1'", "'101'", "'1e1'", "'7%'", "''")),
                arguments(DELIVERY, "{'email':?,'name':'n','line1':'l','city':'c','country':'US'}", orNull(emails)),
                arguments(
                        DELIVERY,
                        "{'email':'a@b.co','name':?,'line1':'l','city':'c','country':'US'}",
                        orNull(text(100))),
                arguments(PART_REFUND, "{'amount':?,'reason':'r'}", List.of("null", "0", "-1", "1.5", "'1'")),
                arguments(PART_REFUND, "{'amount':1,'reason':?}", orNull(text(200))),
                arguments(
                        PART_REFUND,
                        "{'amount':1,'reason':'r','lines':?}",
                        List.of(
                                "[null]",
                                "[" + LINE + "]",
                                "[{'sku':'SKU','quantity':2,'restock':true}]",
                                "[{'sku':'other','quantity':1,'restock':true}]")),
                arguments(
                        EXCHANGE,
                        "{'from':'SKU','to':?,'quantity':1,'restock':true}",
                        orNull(Stream.concat(ID.stream(), Stream.of("'SKU'")).toList())),
                arguments(EXCHANGE, "{'from':'SKU','to':'other','quantity':?,'restock':true}", quantity),
                arguments(
                        "POST /api/admin/orders/PAID/fulfilment",
                        "{'reference':'r','trackingUrl':?}",
                        List.of("'javascript:alert(1)'", "'/path'", "'https://a b'", "7")),
                arguments(SALE_EDIT, "{'opensAt':'2030-01-01T00:00:00Z','presaleOpensAt':?}", TIME),
                arguments(
                        SALE_EDIT,
                        "{'presaleOpensAt':'2030-01-01T00:00:00Z','opensAt':?}",
                        List.of("null", "'2030-01-01T00:00:00Z'")),
                arguments(SALE_EDIT, "{'challenge':?}", FLAG),
                arguments(CODES, "{'code':?,'uses':1}", orNull(text(64))),
                arguments(CODES, "{'count':?,'uses':1}", orNull(number(1, 10_000))),
                arguments(CODES, "{'code':'a','count':?,'uses':1}", List.of("1")),
                arguments(CODES, "{'code':'a','uses':?}", orNull(number(1, 1_000_000))),
                arguments("POST /api/sales/SALE/access", "{'code':?}", orNull(text(64))),
                arguments(
                        "POST /api/sales/SALE/challenge",
                        "{'solution':?}",
                        List.of("null", "7", "'a b'", "'YQ=='", "'" + "W1tb".repeat(250) + "'")),
                arguments("POST /api/sign-in/challenges", "{'email':?}", orNull(emails)),
                arguments(
                        BULK,
                        "{'sale':'SALE','buyerIds':?,'block':true,'reason':'r'}",
                        List.of("null", "[]", "[null]", "[7]", "['']")),
                arguments(
                        BULK,
                        "{'sale':'SALE','buyerIds':['SKU'],'block':?,'reason':'r'}",
                        List.of("null", "false", "'yes'")),
                arguments(BULK, "{'sale':'SALE','buyerIds':['SKU'],'block':true,'reason':?}", orNull(text(200))),
                arguments("POST /api/admin/staff", "{'email':?,'role':'owner'}", orNull(emails)),
                arguments(
                        "POST /api/admin/staff",
                        "{'email':'a@b.co','role':?}",
                        List.of("null", "'OWNER'", "'boss'", "0")),
                arguments("PUT /api/admin/sign-in-rules", "{'challenge':?}", orNull(FLAG)),
                arguments("POST /api/admin/erasures", "{'buyerId':?}", orNull(text(255))),
                arguments("POST /api/admin/orders/PAID/refund", "{'restock':?}", orNull(FLAG)));
    }

    static Stream<Arguments> goodRequests() {
        return Stream.of(
                arguments("POST /api/admin/buyer-tokens", "{'buyerId':'b'}"),
                arguments(SALE, "{'name':'n'}"),
                arguments(SALE_EDIT, "{'paused':true}"),
                arguments(PRODUCT, "{'name':'n','price':1,'total':1}"),
                arguments(PRODUCT_EDIT, "{'price':1}"),
                arguments(ADJUSTMENT, "{'delta':1,'reason':'r'}"),
                arguments("POST /api/cart/lines", LINE),
                arguments("PUT /api/cart/lines/SKU", "{'quantity':1}"),
                arguments(ORDER, "{'lines':[" + LINE + "]}"),
                arguments(PAYMENT, "{'reference':'r','amount':1999}"),
                arguments("POST /api/admin/keys", "{'name':'SKU','scopes':['orders']}"),
                arguments("POST /api/admin/blocked-buyers", "{'buyerId':'SKU','reason':'r'}"),
                arguments("POST /api/admin/orders/HELD/extension", "{'seconds':60}"),
                arguments("POST /api/admin/orders/PAID/fulfilment", "{'reference':'r'}"),
                arguments(PART_REFUND, "{'amount':1,'reason':'r'}"),
                arguments(CODES, "{'code':'a','uses':1}"),
                arguments("POST /api/admin/staff", "{'email':'SKU@b.co','role':'owner'}"),
                arguments("POST /api/admin/orders/PAID/refund", "{'restock':true}"));
    }
}
