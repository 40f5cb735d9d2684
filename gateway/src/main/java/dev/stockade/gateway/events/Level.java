package dev.stockade.gateway.events;

/** One product's stock, as an event tells it. */
record Level(String sku, int available, String state) {

    /** Neither a SKU nor a state holds a character that JSON escapes. */
    String asEvent() {
        return "data: {\"sku\":\"" + sku + "\",\"available\":" + available + ",\"state\":\"" + state + "\"}\n\n";
    }
}
