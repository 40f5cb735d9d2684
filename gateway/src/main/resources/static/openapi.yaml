openapi: 3.1.0
info:
  title: Stockade
  version: 0.1.0
  description: |
    Flash-sale checkout that never oversells.

    - Money is a whole number of the shop currency's minor units. Times are RFC 3339 with an offset.
    - Unknown fields are refused, and so are fractions where a whole number belongs.
    - A 4xx answer moved no stock. After a 5xx or no answer the outcome is unknown: send the same request again.
    - Calls marked *sandbox* answer 404 unless the shop runs in sandbox mode.

    To try a call, choose **Authorize** and paste the operator token, or a buyer's from `POST /api/guests`.
servers:
  - url: /
security:
  - operator: []
tags:
  - { name: Shop window, description: What anyone may read }
  - { name: Sign-in, description: Buyers' tokens }
  - { name: Cart, description: A buyer's cart. It holds no stock. }
  - { name: Orders, description: A buyer's own orders }
  - { name: Waiting room, description: A buyer's place in line }
  - { name: Sales, description: The rules for a group of products }
  - { name: Products, description: The catalogue and its stock }
  - { name: Listings, description: Several products shown as one thing with options }
  - { name: Brand, description: "The shop's name and look, and its pictures" }
  - { name: Order book, description: "Every order, for the operator and the shop's other systems" }
  - { name: Shipping, description: "Zones, and the parcels that wait" }
  - { name: Set-up, description: "Mail, and what a real sale needs" }
  - { name: Access, description: Keys and blocked buyers }
  - { name: Presales, description: Codes that let members in early }
  - { name: Challenges, description: A proof of work for each entry }
  - { name: Entrants, description: "Who is in a sale, who looks alike, and acting on many at once" }
  - { name: Staff, description: People who sign in to the console }

paths:
  /api/shop:
    get:
      tags: [Shop window]
      operationId: getShop
      summary: The shop's brand, currency, mode and clock
      security: []
      responses:
        '200':
          description: The shop
          content: { application/json: { schema: { $ref: '#/components/schemas/Shop' } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/sales:
    get:
      tags: [Shop window]
      operationId: browseSales
      summary: List the sales that are listed
      security: []
      parameters: [$ref: '#/components/parameters/cursor', $ref: '#/components/parameters/limit']
      responses:
        '200': { $ref: '#/components/responses/Sales' }
        default: { $ref: '#/components/responses/Problem' }
  /api/sales/{id}:
    parameters: [$ref: '#/components/parameters/saleId']
    get:
      tags: [Shop window]
      operationId: viewSale
      summary: Read a sale
      security: []
      responses:
        '200':
          description: The sale
          content: { application/json: { schema: { $ref: '#/components/schemas/Sale' } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/products:
    get:
      tags: [Shop window]
      operationId: browseProducts
      summary: List the products that are in a sale
      description: At most 2 s old.
      security: []
      parameters:
        - $ref: '#/components/parameters/saleFilter'
        - $ref: '#/components/parameters/alone'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page of products, by SKU
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/Offer' } }
                  next: { $ref: '#/components/schemas/Next' }
        default: { $ref: '#/components/responses/Problem' }
  /api/products/{sku}:
    parameters: [$ref: '#/components/parameters/sku']
    get:
      tags: [Shop window]
      operationId: viewProduct
      summary: Read a product
      description: At most 2 s old. A draft is `UNKNOWN_PRODUCT`.
      security: []
      responses:
        '200':
          description: The product
          content: { application/json: { schema: { $ref: '#/components/schemas/Offer' } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/listings:
    get:
      tags: [Shop window]
      operationId: browseListings
      summary: List the listings that have a product on sale
      description: At most 2 s old. With `sale`, each has only its variants in that sale.
      security: []
      parameters:
        - $ref: '#/components/parameters/saleFilter'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page of listings, by id
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/OfferedListing' } }
                  next: { $ref: '#/components/schemas/Next' }
        default: { $ref: '#/components/responses/Problem' }
  /api/listings/{id}:
    parameters: [$ref: '#/components/parameters/listingId']
    get:
      tags: [Shop window]
      operationId: viewListing
      summary: Read a listing
      description: |
        At most 2 s old. Drafts are left out, and a listing that has only drafts is `UNKNOWN_LISTING`. Without `sale`, the
        variants in unlisted sales are shown only if it has no others.
      security: []
      parameters: [$ref: '#/components/parameters/saleFilter']
      responses:
        '200':
          description: The listing
          content: { application/json: { schema: { $ref: '#/components/schemas/OfferedListing' } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/stock-events:
    get:
      tags: [Shop window]
      operationId: followStock
      summary: Follow a sale's stock
      description: |
        Server-sent events: one for each product at once, then one when a product changes. A slow listener gets only
        the latest level. Connect again whenever the stream ends. `BUSY` when the gateway has no stream to spare.
        This page cannot show a stream; use `EventSource` or `curl -N`.
      security: []
      parameters:
        - { name: sale, in: query, required: true, schema: { $ref: '#/components/schemas/Id' } }
      responses:
        '200':
          description: Unnamed events whose data is `{sku, available, state}`
          content:
            text/event-stream:
              schema: { type: string }
              example: |
                data: {"sku":"runner-01","available":99,"state":"IN_STOCK"}
        default: { $ref: '#/components/responses/Problem' }

  /api/guests:
    post:
      tags: [Sign-in]
      operationId: welcomeGuest
      summary: Sign in a new anonymous buyer (sandbox)
      security: []
      responses:
        '201': { $ref: '#/components/responses/BuyerToken' }
        default: { $ref: '#/components/responses/Problem' }
  /api/sign-in/codes:
    post:
      tags: [Sign-in]
      operationId: askForCode
      summary: Mail a sign-in code and a link
      description: |
        The answer does not tell whether the address is known. The mail follows `Accept-Language`.
        `RATE_LIMITED` past the bounds on a mailbox or a caller, and `NOT_FOUND` in a shop with no sign-in by e-mail.
      security: []
      parameters: [$ref: '#/components/parameters/pass']
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/Mailbox' } } }
      responses:
        '202':
          description: The mail is queued
          content: { application/json: { schema: { $ref: '#/components/schemas/SignInRequest' } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/sign-in/tokens:
    post:
      tags: [Sign-in]
      operationId: signInWithCode
      summary: Sign in with a code
      description: |
        A code works once, for 10 minutes and five tries. Anything else is `UNAUTHENTICATED`.
      security: []
      parameters:
        - { name: Idempotency-Key, in: header, description: Lets a request whose answer was lost be sent again, schema: { type: string } }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/SignInProof' } } }
      responses:
        '201': { $ref: '#/components/responses/BuyerToken' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/buyer-tokens:
    post:
      tags: [Sign-in]
      operationId: signIn
      summary: Sign in one of the shop's customers
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [buyerId]
              properties:
                buyerId: { $ref: '#/components/schemas/BuyerId' }
      responses:
        '201': { $ref: '#/components/responses/BuyerToken' }
        default: { $ref: '#/components/responses/Problem' }

  /api/cart:
    get:
      tags: [Cart]
      operationId: getCart
      summary: Read the cart, at today's prices
      security: [buyer: []]
      responses:
        '200': { $ref: '#/components/responses/Cart' }
        default: { $ref: '#/components/responses/Problem' }
  /api/cart/lines:
    post:
      tags: [Cart]
      operationId: addToCart
      summary: Add units
      security: [buyer: []]
      parameters:
        - name: Idempotency-Key
          in: header
          description: With a key, a repeat adds nothing.
          schema: { type: string, minLength: 1, maxLength: 200 }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/Item' } } }
      responses:
        '200': { $ref: '#/components/responses/Cart' }
        default: { $ref: '#/components/responses/Problem' }
  /api/cart/lines/{sku}:
    parameters: [$ref: '#/components/parameters/sku']
    put:
      tags: [Cart]
      operationId: setCartLine
      summary: Set a line's quantity
      security: [buyer: []]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [quantity]
              properties:
                quantity: { $ref: '#/components/schemas/Quantity' }
      responses:
        '200': { $ref: '#/components/responses/Cart' }
        default: { $ref: '#/components/responses/Problem' }
    delete:
      tags: [Cart]
      operationId: removeCartLine
      summary: Remove a line
      security: [buyer: []]
      responses:
        '200': { $ref: '#/components/responses/Cart' }
        default: { $ref: '#/components/responses/Problem' }

  /api/orders:
    post:
      tags: [Orders]
      operationId: placeOrder
      summary: Place an order
      description: |
        Holds every line or none. A key makes at most one order: the same body again gives that order as it now
        stands, and another body gives `KEY_REUSED`. A refusal is not remembered.

        Refusals: `UNKNOWN_PRODUCT`, `CHALLENGE_NEEDED`, `SALE_NOT_OPEN`, `SALE_PAUSED`, `SALE_CLOSED`, `NOT_ADMITTED`, `PRICE_CHANGED`,
        `SOLD_OUT`, `LIMIT_EXCEEDED`, `TOO_MANY_UNPAID`, `CART_CHANGED`, `CART_EMPTY`.
      security: [buyer: []]
      parameters: [$ref: '#/components/parameters/idempotencyKey', $ref: '#/components/parameters/pass']
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              oneOf: [required: [lines], required: [cartVersion]]
              properties:
                lines: { type: array, minItems: 1, maxItems: 100, items: { $ref: '#/components/schemas/Item' } }
                cartVersion: { type: string }
                expectedTotal: { type: integer, format: int64, description: The total that the buyer was shown }
                metadata: { $ref: '#/components/schemas/Metadata' }
            examples:
              buyNow: { value: { lines: [{ sku: runner-01, quantity: 1 }], expectedTotal: 12900 } }
              cart: { value: { cartVersion: the cart's version, expectedTotal: 12900 } }
      responses:
        '201': { $ref: '#/components/responses/Order' }
        default: { $ref: '#/components/responses/Problem' }
    get:
      tags: [Orders]
      operationId: listOwnOrders
      summary: List the buyer's orders
      security: [buyer: []]
      parameters:
        - $ref: '#/components/parameters/statusFilter'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page of orders, newest first
          content: { application/json: { schema: { $ref: '#/components/schemas/Orders' } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/orders/units/{sale}:
    parameters: [{ name: sale, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }]
    get:
      tags: [Orders]
      operationId: countOwnUnits
      summary: Count the buyer's units towards a sale's limit
      security: [buyer: []]
      responses:
        '200':
          description: The units of the buyer's paid and unpaid orders in the sale
          content:
            application/json:
              schema:
                type: object
                required: [sale, ordered, unpaid]
                properties:
                  sale: { $ref: '#/components/schemas/Id' }
                  ordered: { type: integer, format: int64 }
                  unpaid: { type: integer, format: int64, description: Those of them that await payment }
        default: { $ref: '#/components/responses/Problem' }
  /api/orders/{id}:
    parameters: [$ref: '#/components/parameters/orderId']
    get:
      tags: [Orders]
      operationId: getOwnOrder
      summary: Read an order
      description: Another buyer's order is `UNKNOWN_ORDER`.
      security: [buyer: []]
      responses:
        '200': { $ref: '#/components/responses/Order' }
        default: { $ref: '#/components/responses/Problem' }
  /api/orders/{id}/cancel:
    parameters: [$ref: '#/components/parameters/orderId']
    post:
      tags: [Orders]
      operationId: cancelOwnOrder
      summary: Cancel an unpaid order
      description: Safe to repeat. `ORDER_CLOSED` once it is extended, paid, refunded or expired.
      security: [buyer: []]
      responses:
        '200': { $ref: '#/components/responses/Order' }
        default: { $ref: '#/components/responses/Problem' }
  /api/orders/defaults:
    get:
      tags: [Orders]
      operationId: getDefaults
      summary: The buyer's e-mail and last address
      security: [buyer: []]
      responses:
        '200':
          description: What a form can start with
          content:
            application/json: { schema: { type: object, required: [], properties: { email: { $ref: '#/components/schemas/Email' }, delivery: { $ref: '#/components/schemas/Delivery' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/orders/{id}/delivery:
    parameters: [$ref: '#/components/parameters/orderId']
    put:
      tags: [Orders]
      operationId: addressOwnOrder
      summary: Give or correct the address
      description: |
        Sets shipping, tax and the total, and records that the buyer accepted the shop's terms: show them first.
        `NOT_SHIPPED_THERE` with no zone, and `TOTAL_FIXED` if it would change the total after a payment has started.
      security: [buyer: []]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/Delivery' } } }
      responses:
        '200': { $ref: '#/components/responses/Order' }
        default: { $ref: '#/components/responses/Problem' }
  /api/orders/{id}/payment-session:
    parameters: [$ref: '#/components/parameters/orderId']
    post:
      tags: [Orders]
      operationId: openPaymentPage
      summary: Get the payment provider's page
      description: |
        The same page when repeated. `BUSY` while it waits its turn, which lengthens the hold: send it again.
        It records that the buyer accepted the shop's terms: show them first.
      security: [buyer: []]
      responses:
        '201':
          description: Where to send the buyer
          content:
            application/json: { schema: { type: object, required: [url], properties: { url: { type: string } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/orders/{id}/payment-checks:
    parameters: [$ref: '#/components/parameters/orderId']
    post:
      tags: [Orders]
      operationId: checkPayment
      summary: Have the provider asked now
      description: |
        For a buyer who is back from the page. Read the order for the result.
      security: [buyer: []]
      responses:
        '204':
          description: It will be asked
        default: { $ref: '#/components/responses/Problem' }
  /api/stripe/webhook:
    post:
      tags: [Orders]
      operationId: receiveStripeEvent
      summary: Stripe's webhook
      security: []
      parameters:
        - { name: Stripe-Signature, in: header, required: true, schema: { type: string } }
      requestBody:
        required: true
        content: { application/json: { schema: { type: object } } }
      responses:
        '200':
          description: The event was taken
        default: { $ref: '#/components/responses/Problem' }
  /api/orders/{id}/test-payment:
    parameters: [$ref: '#/components/parameters/orderId']
    post:
      tags: [Orders]
      operationId: payWithNoMoney
      summary: Pay with no money (sandbox)
      security: [buyer: []]
      responses:
        '200': { $ref: '#/components/responses/Order' }
        default: { $ref: '#/components/responses/Problem' }

  /api/waiting-room/{saleId}:
    parameters: [{ name: saleId, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }]
    post:
      tags: [Waiting room]
      operationId: joinWaitingRoom
      summary: Take a place in line
      description: |
        A buyer has one place in a sale. Sent again with another SKU, it keeps their rank.
      security: [buyer: []]
      parameters: [$ref: '#/components/parameters/pass']
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/Item' } } }
      responses:
        '200':
          description: The place
          content: { application/json: { schema: { $ref: '#/components/schemas/Place' } } }
        default: { $ref: '#/components/responses/Problem' }
    get:
      tags: [Waiting room]
      operationId: getPlace
      summary: Read the place
      description: |
        At most 2 s old. `NOT_FOUND` for a buyer who has not joined.
      security: [buyer: []]
      responses:
        '200':
          description: The place
          content: { application/json: { schema: { $ref: '#/components/schemas/Place' } } }
        default: { $ref: '#/components/responses/Problem' }

  /api/admin/sales:
    get:
      tags: [Sales]
      operationId: listSales
      summary: List sales
      parameters:
        - { name: visibility, in: query, description: 'Only these, parted by commas', schema: { type: string }, example: 'LISTED,UNLISTED' }
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200': { $ref: '#/components/responses/Sales' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/sales/{id}:
    parameters: [$ref: '#/components/parameters/saleId']
    put:
      tags: [Sales]
      operationId: createSale
      summary: Create a sale
      description: Repeated with the same values it answers 200, and with others `ALREADY_EXISTS`.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/SaleRules', required: [name] }
            example: { name: The Spring Drop, limitPerBuyer: 2 }
      responses:
        '201': { $ref: '#/components/responses/Sale' }
        '200': { $ref: '#/components/responses/Sale' }
        default: { $ref: '#/components/responses/Problem' }
    get:
      tags: [Sales]
      operationId: getSale
      summary: Read a sale
      responses:
        '200': { $ref: '#/components/responses/Sale' }
        default: { $ref: '#/components/responses/Problem' }
    patch:
      tags: [Sales]
      operationId: changeSale
      summary: Change, pause or resume a sale
      description: A field left out is kept, and null clears it. Once a pause is answered, no new order is taken.
      parameters: [$ref: '#/components/parameters/ifMatch']
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/SaleRules' }
            example: { paused: true }
      responses:
        '200': { $ref: '#/components/responses/Sale' }
        default: { $ref: '#/components/responses/Problem' }
    delete:
      tags: [Sales]
      operationId: deleteSale
      summary: Delete a sale that was made by mistake
      description: Its products become drafts. `IN_USE` once it has an order or a place in its queue.
      responses:
        '204': { description: Deleted }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/sales/{id}/report/listings:
    parameters: [$ref: '#/components/parameters/saleId']
    get:
      tags: [Sales]
      operationId: getListingReport
      summary: See how a sale is going, by listing and by variant
      parameters:
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page of listings, by id
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/ListingReport' } }
                  next: { $ref: '#/components/schemas/Next' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/sales/{id}/report:
    parameters: [$ref: '#/components/parameters/saleId']
    get:
      tags: [Sales]
      operationId: getSaleReport
      summary: See how a sale is going
      responses:
        '200':
          description: Sums over the products that are in the sale now
          content: { application/json: { schema: { $ref: '#/components/schemas/Report' } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/sales/{id}/waiting-room:
    parameters: [$ref: '#/components/parameters/saleId']
    get:
      tags: [Sales]
      operationId: countPlaces
      summary: Count the places in a sale's waiting room
      parameters:
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page of counts, by SKU
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/PlaceCounts' } }
                  next: { $ref: '#/components/schemas/Next' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/sales/{id}/dry-runs:
    parameters: [$ref: '#/components/parameters/saleId']
    post:
      tags: [Sales]
      operationId: startDryRun
      summary: Send generated buyers through a hidden copy of a sale
      description: |
        Each wants one unit, and pays with a test payment. Only the result and a line in the change log remain. While it
        runs, the same request gets the same run, and any other `ALREADY_EXISTS`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [buyers]
              properties:
                buyers: { type: integer, minimum: 1, maximum: 100000 }
            example: { buyers: 10000 }
      responses:
        '202': { $ref: '#/components/responses/DryRun' }
        default: { $ref: '#/components/responses/Problem' }
    get:
      tags: [Sales]
      operationId: listDryRuns
      summary: List a sale's dry runs
      parameters:
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page of dry runs, newest first
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/DryRun' } }
                  next: { $ref: '#/components/schemas/Next' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/sales/{id}/dry-runs/{runId}:
    parameters:
      - $ref: '#/components/parameters/saleId'
      - { name: runId, in: path, required: true, schema: { type: string, format: uuid } }
    get:
      tags: [Sales]
      operationId: getDryRun
      summary: See how a dry run has fared
      responses:
        '200': { $ref: '#/components/responses/DryRun' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/crowds:
    post:
      tags: [Sales]
      operationId: sendCrowd
      summary: Rush a sale with generated buyers (sandbox)
      description: Each orders one unit, and does not pay. `BUSY` while two other crowds are buying.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [sale, buyers]
              properties:
                sale: { $ref: '#/components/schemas/Id' }
                sku: { $ref: '#/components/schemas/Id', description: "Without it, the sale's first 500 products in turn" }
                buyers: { type: integer, minimum: 1, maximum: 5000 }
            example: { sale: winter-drop, sku: runner-01, buyers: 1000 }
      responses:
        '202': { $ref: '#/components/responses/Crowd' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/crowds/{id}:
    parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
    get:
      tags: [Sales]
      operationId: getCrowd
      summary: See how a crowd has fared (sandbox)
      description: Known for an hour, to the gateway that sent it.
      responses:
        '200': { $ref: '#/components/responses/Crowd' }
        default: { $ref: '#/components/responses/Problem' }

  /api/admin/products:
    get:
      tags: [Products]
      operationId: listProducts
      summary: List or export products, drafts too
      description: 'With `Accept: text/csv`, all that match as one file, which imports with nothing changed.'
      parameters:
        - { name: search, in: query, description: 'Part of a name or a SKU, in any letter case', schema: { $ref: '#/components/schemas/Text' } }
        - $ref: '#/components/parameters/saleFilter'
        - $ref: '#/components/parameters/alone'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page of products, by SKU
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/Product' } }
                  next: { $ref: '#/components/schemas/Next' }
            text/csv: { schema: { type: string } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/products/{sku}:
    parameters: [$ref: '#/components/parameters/sku']
    put:
      tags: [Products]
      operationId: createProduct
      summary: Create a product
      description: Repeated with the same values it answers 200, and with others `ALREADY_EXISTS`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProductDetails'
              required: [name, price, total]
              properties:
                total: { type: integer, minimum: 0, maximum: 1000000000 }
            example: { name: Wool Cap, price: 1999, total: 250, sale: winter-drop }
      responses:
        '201': { $ref: '#/components/responses/Product' }
        '200': { $ref: '#/components/responses/Product' }
        default: { $ref: '#/components/responses/Problem' }
    get:
      tags: [Products]
      operationId: getProduct
      summary: Read a product and its exact stock
      responses:
        '200': { $ref: '#/components/responses/Product' }
        default: { $ref: '#/components/responses/Problem' }
    patch:
      tags: [Products]
      operationId: changeProduct
      summary: Change a product
      description: A field left out is kept, and null clears it. Stock moves only by an adjustment.
      parameters: [$ref: '#/components/parameters/ifMatch']
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ProductDetails' }
            example: { price: 9900 }
      responses:
        '200': { $ref: '#/components/responses/Product' }
        default: { $ref: '#/components/responses/Problem' }
    delete:
      tags: [Products]
      operationId: deleteProduct
      summary: Delete a product that was made by mistake
      description: '`IN_USE` once it has been ordered or queued for.'
      responses:
        '204': { description: Deleted }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/products/{sku}/adjustments:
    parameters: [$ref: '#/components/parameters/sku']
    post:
      tags: [Products]
      operationId: adjustStock
      summary: Move the total by a difference
      description: '`TOTAL_BELOW_COMMITTED` if that would take away units that are held or sold.'
      parameters: [$ref: '#/components/parameters/idempotencyKey']
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [delta, reason]
              properties:
                delta: { type: integer, description: Not 0 }
                reason: { $ref: '#/components/schemas/Text' }
            example: { delta: 20, reason: Second delivery }
      responses:
        '200': { $ref: '#/components/responses/Product' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/products/{sku}/movements:
    parameters: [$ref: '#/components/parameters/sku']
    get:
      tags: [Products]
      operationId: listMovements
      summary: List what happened to every unit
      parameters:
        - { name: newestFirst, in: query, schema: { type: boolean, default: false } }
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page of movements, oldest first unless newestFirst is set
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/Movement' } }
                  next: { $ref: '#/components/schemas/Next' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/product-imports:
    post:
      tags: [Products]
      operationId: importProducts
      summary: Create and change products from a CSV file
      description: |
        All of the file or none; at most 20 MiB and 100,000 products. Shopify's and WooCommerce's exports are read as
        they are. Otherwise the columns are `sku`, `name`, `price` (as people
        write it: 19.99), `total`, `sale` and `imageUrl`. For a product that exists, a missing column or a blank cell
        keeps the value. The file is UTF-8 unless `Content-Type` names a charset. `INVALID_IMPORT` lists its mistakes.
      parameters:
        - { name: dryRun, in: query, description: Show the changes and make none, schema: { type: boolean, default: false } }
        - name: plan
          in: query
          description: A preview's `plan`. `EDIT_CONFLICT` if the import would now make other changes than that preview's.
          schema: { type: string }
        - { name: sale, in: query, description: The sale of new products for which the file names none, schema: { $ref: '#/components/schemas/Id' } }
        - name: setTotals
          in: query
          description: Let the file change the total of a product that exists
          schema: { type: boolean, default: false }
      requestBody:
        required: true
        content:
          text/csv:
            schema: { type: string }
            example: |
              sku,name,price,total,sale
              cap-01,Wool Cap,19.99,250,winter-drop
      responses:
        '200':
          description: What was done, or would be
          content: { application/json: { schema: { $ref: '#/components/schemas/Import' } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/catalog-changes:
    get:
      tags: [Products]
      operationId: listCatalogChanges
      summary: List who changed what in the catalogue
      parameters:
        - { name: partOf, in: query, description: "The `id` of an import's entry, to list what it changed", schema: { type: integer } }
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page of changes, newest first
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/Change' } }
                  next: { $ref: '#/components/schemas/Next' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/audit:
    get:
      tags: [Products]
      operationId: audit
      summary: Check stock, holds and orders against each other
      parameters: [$ref: '#/components/parameters/skuFilter']
      responses:
        '200':
          description: At most 100 findings. Work in flight is none.
          content: { application/json: { schema: { $ref: '#/components/schemas/Audit' } } }
        default: { $ref: '#/components/responses/Problem' }

  /api/admin/listings:
    get:
      tags: [Listings]
      operationId: listListings
      summary: List listings, with all their products
      parameters:
        - { name: search, in: query, description: Part of the name or SKU of one of its products, schema: { $ref: '#/components/schemas/Text' } }
        - $ref: '#/components/parameters/saleFilter'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page of listings, by id
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/Listing' } }
                  next: { $ref: '#/components/schemas/Next' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/listings/{id}:
    parameters: [$ref: '#/components/parameters/listingId']
    put:
      tags: [Listings]
      operationId: createListing
      summary: Create a listing
      description: Repeated with the same values it answers 200, and with others `ALREADY_EXISTS`. Products join it by their own `listing`.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ListingDetails', required: [name] }
            example: { name: Wool Cap, options: [{ name: Size, values: [S, M, L] }] }
      responses:
        '201': { $ref: '#/components/responses/Listing' }
        '200': { $ref: '#/components/responses/Listing' }
        default: { $ref: '#/components/responses/Problem' }
    get:
      tags: [Listings]
      operationId: getListing
      summary: Read a listing and its products
      responses:
        '200': { $ref: '#/components/responses/Listing' }
        default: { $ref: '#/components/responses/Problem' }
    patch:
      tags: [Listings]
      operationId: changeListing
      summary: Change a listing
      description: A field left out is kept, and null clears it. An option or a value that a product has cannot be removed.
      parameters: [$ref: '#/components/parameters/ifMatch']
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/ListingDetails' }
            example: { description: Knitted in **one piece**. }
      responses:
        '200': { $ref: '#/components/responses/Listing' }
        default: { $ref: '#/components/responses/Problem' }
    delete:
      tags: [Listings]
      operationId: deleteListing
      summary: Delete a listing that was made by mistake
      description: '`IN_USE` once one of its products has been ordered or queued for.'
      parameters:
        - name: withProducts
          in: query
          description: Otherwise they stay, each with its values added to its name
          schema: { type: boolean, default: false }
      responses:
        '204': { description: Deleted }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/listings/{id}/grid:
    parameters: [$ref: '#/components/parameters/listingId']
    put:
      tags: [Listings]
      operationId: saveGrid
      summary: Create or replace a listing together with its products
      description: |
        All of it or none, and safe to repeat. A product that is left out is deleted, and a different `total` is recorded as
        an adjustment. Refusals: `EDIT_CONFLICT`, `ALREADY_EXISTS`, `IN_USE`, `TOTAL_BELOW_COMMITTED`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [listing, variants]
              properties:
                version: { type: string, description: The `gridVersion` that was read. Left out for a new listing. }
                listing: { $ref: '#/components/schemas/ListingDetails' }
                variants:
                  type: array
                  maxItems: 250
                  items:
                    type: object
                    required: [sku, price, total]
                    properties:
                      sku: { $ref: '#/components/schemas/Id' }
                      options: { $ref: '#/components/schemas/Options' }
                      price: { $ref: '#/components/schemas/Price' }
                      total: { type: integer, minimum: 0, maximum: 1000000000 }
                      sale: { type: [string, 'null'] }
                      imageUrl: { $ref: '#/components/schemas/Url' }
            example:
              listing: { name: Wool Cap, options: [{ name: Size, values: [S, M] }] }
              variants:
                - { sku: cap-s, options: { Size: S }, price: 1999, total: 20, sale: winter-drop }
                - { sku: cap-m, options: { Size: M }, price: 1999, total: 30, sale: winter-drop }
      responses:
        '201': { $ref: '#/components/responses/Listing' }
        '200': { $ref: '#/components/responses/Listing' }
        default: { $ref: '#/components/responses/Problem' }

  /api/admin/shop:
    get:
      tags: [Brand]
      operationId: getBrand
      summary: Read the brand
      responses:
        '200': { $ref: '#/components/responses/Shop' }
        default: { $ref: '#/components/responses/Problem' }
    patch:
      tags: [Brand]
      operationId: changeBrand
      summary: Change the brand
      description: A field left out is kept, and null gives it its default. `links` are replaced together.
      parameters: [$ref: '#/components/parameters/ifMatch']
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/Brand' }
            example: { name: Northfold, accentColor: '#1f5c4a', links: { terms: 'https://example.com/terms' } }
      responses:
        '200': { $ref: '#/components/responses/Shop' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/pictures:
    post:
      tags: [Brand]
      operationId: uploadPicture
      summary: Upload a picture
      description: At most 10 MiB and 65 megapixels. The same bytes give the same address. One that nothing uses is removed after a week.
      requestBody:
        required: true
        content: { image/jpeg: {}, image/png: {}, image/webp: {} }
      responses:
        '201':
          description: Its address. With -400 or -800 before the extension it gives a smaller size.
          content:
            application/json:
              schema: { type: object, required: [url], properties: { url: { type: string } } }
        default: { $ref: '#/components/responses/Problem' }

  /api/admin/orders:
    get:
      tags: [Order book]
      operationId: searchOrders
      summary: Search or export orders
      description: 'With `Accept: text/csv`, all that match as one file, with a row for each line of an order.'
      parameters:
        - $ref: '#/components/parameters/skuFilter'
        - $ref: '#/components/parameters/statusFilter'
        - $ref: '#/components/parameters/buyerFilter'
        - $ref: '#/components/parameters/orderedInFilter'
        - $ref: '#/components/parameters/fulfilledFilter'
        - $ref: '#/components/parameters/placedFrom'
        - $ref: '#/components/parameters/placedBefore'
        - $ref: '#/components/parameters/orderSearch'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: Orders, newest first
          content:
            application/json: { schema: { $ref: '#/components/schemas/Orders' } }
            text/csv: { schema: { type: string } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/order-totals:
    get:
      tags: [Order book]
      operationId: addUpOrders
      summary: Count and add up the orders that a search finds
      parameters:
        - $ref: '#/components/parameters/skuFilter'
        - $ref: '#/components/parameters/statusFilter'
        - $ref: '#/components/parameters/buyerFilter'
        - $ref: '#/components/parameters/orderedInFilter'
        - $ref: '#/components/parameters/fulfilledFilter'
        - $ref: '#/components/parameters/placedFrom'
        - $ref: '#/components/parameters/placedBefore'
        - $ref: '#/components/parameters/orderSearch'
      responses:
        '200':
          description: The number of orders, and the sum of their totals
          content:
            application/json:
              schema:
                type: object
                required: [count, total]
                properties:
                  count: { type: integer, format: int64 }
                  total: { type: integer }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/orders/{id}:
    parameters: [$ref: '#/components/parameters/orderId']
    get:
      tags: [Order book]
      operationId: getOrder
      summary: Read any order
      responses:
        '200': { $ref: '#/components/responses/Order' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/orders/{id}/payment:
    parameters: [$ref: '#/components/parameters/orderId']
    post:
      tags: [Order book]
      operationId: reportPayment
      summary: Report that an order was paid
      description: |
        Safe to repeat. `AMOUNT_MISMATCH` unless the amount is the order's total, `ALREADY_PAID` under another
        reference, and `ORDER_CLOSED` once it is cancelled or expired: the caller then voids the charge.
        `REFERENCE_USED` if the reference has paid another order: that charge must not be voided.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [reference, amount]
              properties:
                reference: { $ref: '#/components/schemas/Text' }
                amount: { type: integer, format: int64 }
      responses:
        '200': { $ref: '#/components/responses/Order' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/orders/{id}/cancel:
    parameters: [$ref: '#/components/parameters/orderId']
    post:
      tags: [Order book]
      operationId: cancelOrder
      summary: Cancel an unpaid order
      description: Safe to repeat. `ORDER_CLOSED` once it is paid, refunded or expired.
      responses:
        '200': { $ref: '#/components/responses/Order' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/orders/{id}/refund:
    parameters: [$ref: '#/components/parameters/orderId']
    post:
      tags: [Order book]
      operationId: refundOrder
      summary: Record a refund
      description: |
        Refunds all that is left, and moves the money only if Stripe took it.
        A repeat changes nothing. `ALREADY_REFUNDED` with the other `restock`, and `NOT_PAID` if the
        order never was.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [restock]
              properties:
                restock: { type: boolean, description: "Put the units on sale again, or else take them off the total" }
      responses:
        '200': { $ref: '#/components/responses/Order' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/orders/{id}/extension:
    parameters: [$ref: '#/components/parameters/orderId']
    post:
      tags: [Order book]
      operationId: extendHold
      summary: Lengthen the hold because a payment has started
      description: |
        Works once, and a repeat changes nothing. The buyer can then no longer cancel.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [seconds]
              properties:
                seconds: { type: integer, minimum: 1, maximum: 1800 }
      responses:
        '200': { $ref: '#/components/responses/Order' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/orders/{id}/fulfilment:
    parameters: [$ref: '#/components/parameters/orderId']
    post:
      tags: [Order book]
      operationId: fulfilOrder
      summary: Record that an order was fulfilled
      description: |
        A repeat changes nothing. `ALREADY_FULFILLED` under another reference, `NOT_PAID` unless the order is `PAID`,
        and `SHIPMENT_STOPPED` after a refund or a dispute at the provider. Pack what the answer has in `toShip`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [reference]
              properties:
                trackingUrl: { type: string, maxLength: 500, description: For the buyer's mail }
                reference: { $ref: '#/components/schemas/Text' }
      responses:
        '200': { $ref: '#/components/responses/Order' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/orders/{id}/delivery:
    parameters: [$ref: '#/components/parameters/orderId']
    put:
      tags: [Order book]
      operationId: addressOrder
      summary: Give or correct the address
      description: |
        Until the parcel leaves. Once a payment has started, the total stays as it is.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/Delivery' } } }
      responses:
        '200': { $ref: '#/components/responses/Order' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/orders/{id}/refunds:
    parameters: [$ref: '#/components/parameters/orderId']
    post:
      tags: [Order book]
      operationId: refundPart
      summary: Refund part of an order
      description: |
        It stays `PAID` until all is refunded. `AMOUNT_MISMATCH` for more than is left.
        If Stripe took the money, Stripe returns it.
      parameters:
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/PartRefund' } } }
      responses:
        '200': { $ref: '#/components/responses/Order' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/orders/{id}/exchanges:
    parameters: [$ref: '#/components/parameters/orderId']
    post:
      tags: [Order book]
      operationId: exchangeUnits
      summary: Swap units for another product
      description: |
        In one step, also after the sale has closed, or `SOLD_OUT`. No money moves.
      parameters:
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/Exchange' } } }
      responses:
        '200': { $ref: '#/components/responses/Order' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/orders/{id}/resumption:
    parameters: [$ref: '#/components/parameters/orderId']
    post:
      tags: [Order book]
      operationId: resumeShipment
      summary: Let a stopped parcel go
      responses:
        '200': { $ref: '#/components/responses/Order' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/shipments:
    get:
      tags: [Shipping]
      operationId: listShipments
      summary: List or export the orders that have something to send
      description: |
        With `Accept: text/csv`, all of them as one file, with a row and an address for each.
      parameters:
        - $ref: '#/components/parameters/orderedInFilter'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: "Orders, newest first"
          content:
            application/json: { schema: { $ref: '#/components/schemas/Orders' } }
            text/csv: { schema: { type: string } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/fulfilment-imports:
    post:
      tags: [Shipping]
      operationId: importTrackingNumbers
      summary: Fulfil orders from a file of tracking numbers
      description: |
        A mistake in the file is `INVALID_IMPORT`, and nothing is fulfilled. Safe to repeat.
      parameters:
        - { name: dryRun, in: query, description: Only say what would happen, schema: { type: boolean } }
      requestBody:
        required: true
        content: { text/csv: { schema: { type: string } } }
      responses:
        '200':
          description: What was done
          content:
            application/json: { schema: { $ref: '#/components/schemas/FulfilmentImport' } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/shipping-zones:
    get:
      tags: [Shipping]
      operationId: listZones
      summary: List the zones
      parameters:
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page of zones
          content:
            application/json: { schema: { type: object, required: [items, next], properties: { items: { type: array, items: { $ref: '#/components/schemas/Zone' } }, next: { $ref: '#/components/schemas/Next' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/shipping-zones/{id}:
    parameters: [{ name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }]
    get:
      tags: [Shipping]
      operationId: getZone
      summary: Read a zone
      responses:
        '200': { $ref: '#/components/responses/Zone' }
        default: { $ref: '#/components/responses/Problem' }
    put:
      tags: [Shipping]
      operationId: createZone
      summary: Create a zone
      description: |
        `ALREADY_EXISTS` if it exists with other values, or if another zone has one of its regions.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/ZoneRules', required: [name, regions, fee] } } }
      responses:
        '200': { $ref: '#/components/responses/Zone' }
        '201': { $ref: '#/components/responses/Zone' }
        default: { $ref: '#/components/responses/Problem' }
    patch:
      tags: [Shipping]
      operationId: changeZone
      summary: Change a zone
      parameters:
        - $ref: '#/components/parameters/ifMatch'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/ZoneRules' } } }
      responses:
        '200': { $ref: '#/components/responses/Zone' }
        default: { $ref: '#/components/responses/Problem' }
    delete:
      tags: [Shipping]
      operationId: deleteZone
      summary: Delete a zone
      responses:
        '204':
          description: It is gone
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/erasures:
    post:
      tags: [Access]
      operationId: eraseBuyer
      summary: Erase a buyer
      description: |
        `IN_USE` while an order is still to be paid or shipped. Safe to repeat.
      requestBody:
        required: true
        content: { application/json: { schema: { type: object, required: [buyerId], properties: { buyerId: { $ref: '#/components/schemas/BuyerId' } } } } }
      responses:
        '200':
          description: How many orders now stand under an alias
          content:
            application/json: { schema: { type: object, required: [orders], properties: { orders: { type: integer } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/mail:
    get:
      tags: [Set-up]
      operationId: readMail
      summary: Read the mail (sandbox)
      parameters:
        - { name: to, in: query, description: In any letter case, schema: { type: string } }
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: Newest first
          content:
            application/json: { schema: { type: object, required: [items, next], properties: { items: { type: array, items: { $ref: '#/components/schemas/Letter' } }, next: { $ref: '#/components/schemas/Next' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/outgoing-mail:
    get:
      tags: [Set-up]
      operationId: listOutgoingMail
      summary: List what has become of the mail
      parameters:
        - { name: state, in: query, description: Only mail in this state, schema: { $ref: '#/components/schemas/MailState' } }
        - { name: to, in: query, description: In any letter case, schema: { type: string } }
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: Newest first
          content:
            application/json: { schema: { type: object, required: [items, next], properties: { items: { type: array, items: { $ref: '#/components/schemas/OutgoingMail' } }, next: { $ref: '#/components/schemas/Next' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/outgoing-mail/retries:
    post:
      tags: [Set-up]
      operationId: retryMail
      summary: Queue all refused mail again
      responses:
        '200':
          description: How much there was
          content:
            application/json: { schema: { type: object, required: [count], properties: { count: { type: integer } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/webhooks:
    get:
      tags: [Set-up]
      operationId: listWebhookReceivers
      summary: List the receivers of webhooks
      parameters:
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: In the order of the settings
          content:
            application/json: { schema: { type: object, required: [items, next], properties: { items: { type: array, items: { $ref: '#/components/schemas/WebhookReceiver' } }, next: { $ref: '#/components/schemas/Next' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/webhooks/failures:
    get:
      tags: [Set-up]
      operationId: listFailedDeliveries
      summary: List the events that a receiver has not accepted
      parameters:
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: The newest event first
          content:
            application/json: { schema: { type: object, required: [items, next], properties: { items: { type: array, items: { $ref: '#/components/schemas/FailedDelivery' } }, next: { $ref: '#/components/schemas/Next' } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/webhooks/retries:
    post:
      tags: [Set-up]
      operationId: retryDeliveries
      summary: Send failed deliveries again
      description: |
        They are sent at once under their old `webhook-id`, and then tried for as long as a new event is. One call takes up to 10,000 for each receiver.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                receiver: { type: string, description: Only this receiver's }
                eventId: { type: integer, format: int64, description: Only this event }
      responses:
        '200':
          description: How many there were
          content:
            application/json: { schema: { type: object, required: [count], properties: { count: { type: integer } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/readiness:
    get:
      tags: [Set-up]
      operationId: listReadiness
      summary: List what a real sale needs
      responses:
        '200':
          description: "Each part, untried"
          content:
            application/json: { schema: { type: object, required: [items], properties: { items: { type: array, items: { $ref: '#/components/schemas/Readiness' } } } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/readiness/{part}:
    parameters: [{ name: part, in: path, required: true, schema: { $ref: '#/components/schemas/Readiness/properties/part' } }]
    post:
      tags: [Set-up]
      operationId: tryPart
      summary: Try one part
      responses:
        '200':
          description: How it went
          content:
            application/json: { schema: { $ref: '#/components/schemas/Readiness' } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/order-events:
    get:
      tags: [Order book]
      operationId: readOrderEvents
      summary: Read every change of every order
      description: |
        `next` is never null. Reading on from it misses no change and repeats none.
      parameters:
        - $ref: '#/components/parameters/orderFilter'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page of events, oldest first
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/OrderEvent' } }
                  next: { $ref: '#/components/schemas/Next' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/refused-payments:
    get:
      tags: [Order book]
      operationId: listRefusedPayments
      summary: List the money that is owed back
      parameters:
        - $ref: '#/components/parameters/orderFilter'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page of refused payments, oldest first
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/RefusedPayment' } }
                  next: { $ref: '#/components/schemas/Next' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/refused-payments/{id}/return:
    parameters: [{ name: id, in: path, required: true, schema: { type: integer } }]
    post:
      tags: [Order book]
      operationId: markPaymentReturned
      summary: Record that refused money was returned
      description: |
        It leaves the list. Safe to repeat. `REFERENCE_USED` if the charge has paid an order, or been reported with
        another amount, since it was listed.
      responses:
        '200':
          description: The payment
          content: { application/json: { schema: { $ref: '#/components/schemas/RefusedPayment' } } }
        default: { $ref: '#/components/responses/Problem' }

  /api/admin/keys:
    post:
      tags: [Access]
      operationId: createKey
      summary: Make a key for one of the shop's systems
      description: |
        Its token is shown only now. A name that is taken is `ALREADY_EXISTS`. At most 100 keys.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, scopes]
              properties:
                name: { $ref: '#/components/schemas/Id' }
                scopes: { $ref: '#/components/schemas/Scopes' }
      responses:
        '201':
          description: The key, with its token
          content: { application/json: { schema: { $ref: '#/components/schemas/Key' } } }
        default: { $ref: '#/components/responses/Problem' }
    get:
      tags: [Access]
      operationId: listKeys
      summary: List keys
      parameters:
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page of keys, without their tokens
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/Key' } }
                  next: { $ref: '#/components/schemas/Next' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/keys/{name}:
    parameters: [{ name: name, in: path, required: true, schema: { $ref: '#/components/schemas/Id' } }]
    delete:
      tags: [Access]
      operationId: deleteKey
      summary: Delete a key
      description: |
        It stops working within 5 s.
      responses:
        '204':
          description: Done, or it was so already
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/blocked-buyers:
    post:
      tags: [Access]
      operationId: blockBuyer
      summary: Block a buyer
      description: |
        Their calls are then `FORBIDDEN`. A repeat with another reason replaces the first. At most 10,000.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [buyerId, reason]
              properties:
                buyerId: { $ref: '#/components/schemas/BuyerId' }
                reason: { $ref: '#/components/schemas/Text' }
      responses:
        '200':
          description: The block
          content: { application/json: { schema: { $ref: '#/components/schemas/Block' } } }
        default: { $ref: '#/components/responses/Problem' }
    get:
      tags: [Access]
      operationId: listBlockedBuyers
      summary: List blocked buyers
      parameters:
        - $ref: '#/components/parameters/buyerFilter'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page of blocks
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/Block' } }
                  next: { $ref: '#/components/schemas/Next' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/blocked-buyers/removals:
    post:
      tags: [Access]
      operationId: unblockBuyer
      summary: Unblock a buyer
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [buyerId]
              properties:
                buyerId: { $ref: '#/components/schemas/BuyerId' }
      responses:
        '204':
          description: Done, or it was so already
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/access-changes:
    get:
      tags: [Access]
      operationId: listAccessChanges
      summary: List who changed keys and blocks
      parameters:
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page of changes, newest first
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/Change' } }
                  next: { $ref: '#/components/schemas/Next' }
        default: { $ref: '#/components/responses/Problem' }

  /api/sales/{id}/access:
    parameters: [$ref: '#/components/parameters/saleId']
    post:
      tags: [Presales]
      operationId: redeemCode
      summary: Redeem a presale code
      description: |
        Letter case and outer spaces are ignored. `BAD_CODE` for one that is unknown or used up, and `RATE_LIMITED` after 10 of those in an hour.
      security: [buyer: []]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/CodeEntry' } } }
      responses:
        '200':
          description: The buyer is a member
          content: { application/json: { schema: { $ref: '#/components/schemas/Membership' } } }
        default: { $ref: '#/components/responses/Problem' }
    get:
      tags: [Presales]
      operationId: getMembership
      summary: Read whether the buyer has redeemed a code
      security: [buyer: []]
      responses:
        '200':
          description: Whether they have
          content: { application/json: { schema: { $ref: '#/components/schemas/Membership' } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/sales/{id}/codes:
    parameters: [$ref: '#/components/parameters/saleId']
    post:
      tags: [Presales]
      operationId: createCodes
      summary: Add a shared code, or generate many
      description: |
        The same `code` again with other `uses` is `ALREADY_EXISTS`. A sale has at most 250,000.
      parameters:
        - { name: Idempotency-Key, in: header, description: Lets a request whose answer was lost be sent again, schema: { type: string } }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/NewCodes' } } }
      responses:
        '201':
          description: The codes
          content: { application/json: { schema: { $ref: '#/components/schemas/MadeCodes' } } }
        default: { $ref: '#/components/responses/Problem' }
    get:
      tags: [Presales]
      operationId: listCodes
      summary: List or export the codes
      description: |
        `Accept: text/csv` gives all of them as a file, and takes no `code`.
      parameters:
        - { name: code, in: query, description: Only this code, schema: { type: string } }
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page of codes, newest first
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/Code' } }
                  next: { $ref: '#/components/schemas/Next' }
            text/csv: { schema: { type: string } }
        default: { $ref: '#/components/responses/Problem' }
    patch:
      tags: [Presales]
      operationId: changeCodeUses
      summary: Change how many buyers may use a code
      description: |
        It goes no lower than `used`, so 0 withdraws it.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/CodeUses' } } }
      responses:
        '200':
          description: The code
          content: { application/json: { schema: { $ref: '#/components/schemas/Code' } } }
        default: { $ref: '#/components/responses/Problem' }
    delete:
      tags: [Presales]
      operationId: withdrawCodes
      summary: Withdraw every code
      description: |
        Those who have redeemed one stay members.
      responses:
        '204':
          description: Done, or it was so already
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/sales/{id}/code-totals:
    parameters: [$ref: '#/components/parameters/saleId']
    get:
      tags: [Presales]
      operationId: addUpCodes
      summary: Add up the codes
      responses:
        '200':
          description: The sums
          content: { application/json: { schema: { $ref: '#/components/schemas/CodeTotals' } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/sales/{id}/challenge:
    parameters: [$ref: '#/components/parameters/saleId']
    get:
      tags: [Challenges]
      operationId: getChallenge
      summary: Get a challenge for this buyer in this sale
      security: [buyer: []]
      responses:
        '200':
          description: It lasts 30 minutes
          content: { application/json: { schema: { $ref: '#/components/schemas/Challenge' } } }
        default: { $ref: '#/components/responses/Problem' }
    post:
      tags: [Challenges]
      operationId: earnPass
      summary: Trade a solution for a pass
      description: |
        `CHALLENGE_NEEDED` for one that is wrong, late, or of another buyer or sale.
      security: [buyer: []]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/Solution' } } }
      responses:
        '200':
          description: A pass for 30 days
          content: { application/json: { schema: { $ref: '#/components/schemas/Pass' } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/sign-in/challenges:
    post:
      tags: [Challenges]
      operationId: getMailboxChallenge
      summary: Get a challenge for a mailbox
      security: []
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/Mailbox' } } }
      responses:
        '200':
          description: It lasts 30 minutes
          content: { application/json: { schema: { $ref: '#/components/schemas/Challenge' } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/sign-in/passes:
    post:
      tags: [Challenges]
      operationId: earnMailboxPass
      summary: Trade a solution for a pass
      security: []
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/MailboxSolution' } } }
      responses:
        '200':
          description: A pass for an hour
          content: { application/json: { schema: { $ref: '#/components/schemas/Pass' } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/sign-in-rules:
    get:
      tags: [Challenges]
      operationId: getSignInRules
      summary: Read whether a sign-in code takes a pass
      responses:
        '200':
          description: The rules
          content: { application/json: { schema: { $ref: '#/components/schemas/SignInRules' } } }
        default: { $ref: '#/components/responses/Problem' }
    put:
      tags: [Challenges]
      operationId: setSignInRules
      summary: Set whether a sign-in code takes a pass
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/SignInRules' } } }
      responses:
        '200':
          description: The rules
          content: { application/json: { schema: { $ref: '#/components/schemas/SignInRules' } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/sales/{id}/entrants:
    parameters: [$ref: '#/components/parameters/saleId']
    get:
      tags: [Entrants]
      operationId: listEntrants
      summary: List or export those who have a place
      description: |
        In the order of their ids. `Accept: text/csv` gives all of them as a file, and takes no `search`.
      parameters:
        - { name: search, in: query, description: A buyer's id or e-mail address, schema: { type: string } }
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page of entrants
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/Entrant' } }
                  next: { $ref: '#/components/schemas/Next' }
            text/csv: { schema: { type: string } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/sales/{id}/entrants/restorations:
    parameters: [$ref: '#/components/parameters/saleId']
    post:
      tags: [Entrants]
      operationId: restoreEntrant
      summary: Give a removed buyer their place back
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/OneBuyer' } } }
      responses:
        '204':
          description: Done, or it was so already
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/sales/{id}/lookalikes:
    parameters: [$ref: '#/components/parameters/saleId']
    get:
      tags: [Entrants]
      operationId: listLookalikes
      summary: List the groups that share a mailbox, an address or a card
      parameters:
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page of groups, largest first
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/Lookalikes' } }
                  next: { $ref: '#/components/schemas/Next' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/bulk-previews:
    post:
      tags: [Entrants]
      operationId: previewBulkAction
      summary: See what a bulk action would do
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/BulkForm' } } }
      responses:
        '200':
          description: A result for each buyer
          content: { application/json: { schema: { $ref: '#/components/schemas/BulkPreview' } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/bulk-actions:
    post:
      tags: [Entrants]
      operationId: startBulkAction
      summary: Block, remove or refund many buyers
      description: |
        The blocks hold at once, and the rest follows. The body is at most 1 MiB.
      parameters:
        - $ref: '#/components/parameters/idempotencyKey'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/BulkForm' } } }
      responses:
        '202':
          description: The action so far
          content: { application/json: { schema: { $ref: '#/components/schemas/BulkAction' } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/sales/{id}/bulk-actions:
    parameters: [$ref: '#/components/parameters/saleId']
    get:
      tags: [Entrants]
      operationId: listBulkActions
      summary: List a sale's bulk actions
      parameters:
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page of them, newest first
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/BulkAction' } }
                  next: { $ref: '#/components/schemas/Next' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/bulk-actions/{id}:
    parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
    get:
      tags: [Entrants]
      operationId: getBulkAction
      summary: Read how far a bulk action has come
      responses:
        '200':
          description: The action so far
          content: { application/json: { schema: { $ref: '#/components/schemas/BulkAction' } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/bulk-actions/{id}/results:
    parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
    get:
      tags: [Entrants]
      operationId: listBulkResults
      summary: List what it has done to each buyer
      parameters:
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page of results
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/BulkResult' } }
                  next: { $ref: '#/components/schemas/Next' }
        default: { $ref: '#/components/responses/Problem' }
  /api/sign-in/staff-codes:
    post:
      tags: [Staff]
      operationId: askForStaffCode
      summary: Mail a code for the console
      description: |
        The answer does not tell whether the address is on the staff. It has the bounds of `/api/sign-in/codes`.
      security: []
      parameters:
        - $ref: '#/components/parameters/pass'
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/Mailbox' } } }
      responses:
        '202':
          description: The request
          content: { application/json: { schema: { $ref: '#/components/schemas/SignInRequest' } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/sign-in/staff-tokens:
    post:
      tags: [Staff]
      operationId: signInAsStaff
      summary: Sign in to the console with a code
      security: []
      parameters:
        - { name: Idempotency-Key, in: header, description: Lets a request whose answer was lost be sent again, schema: { type: string } }
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/SignInProof' } } }
      responses:
        '201':
          description: A token that lasts 12 hours
          content: { application/json: { schema: { $ref: '#/components/schemas/StaffToken' } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/me:
    get:
      tags: [Staff]
      operationId: getOwnAccess
      summary: Read whom this token stands for
      responses:
        '200':
          description: Its role and scopes
          content: { application/json: { schema: { $ref: '#/components/schemas/OwnAccess' } } }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/staff:
    post:
      tags: [Staff]
      operationId: addStaff
      summary: Add a person
      description: |
        The same address again with another role is `ALREADY_EXISTS`. At most 200.
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/NewStaff' } } }
      responses:
        '201':
          description: The person
          content: { application/json: { schema: { $ref: '#/components/schemas/Staff' } } }
        default: { $ref: '#/components/responses/Problem' }
    get:
      tags: [Staff]
      operationId: listStaff
      summary: List the staff
      parameters:
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page of people, by address
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/Staff' } }
                  next: { $ref: '#/components/schemas/Next' }
        default: { $ref: '#/components/responses/Problem' }
  /api/admin/staff/{id}:
    parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
    patch:
      tags: [Staff]
      operationId: changeRole
      summary: Change a person's role
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/RoleChange' } } }
      responses:
        '200':
          description: The person
          content: { application/json: { schema: { $ref: '#/components/schemas/Staff' } } }
        default: { $ref: '#/components/responses/Problem' }
    delete:
      tags: [Staff]
      operationId: removeStaff
      summary: Remove a person
      description: |
        Their tokens stop working within 5 s.
      responses:
        '204':
          description: Done, or it was so already
        default: { $ref: '#/components/responses/Problem' }

components:
  securitySchemes:
    operator: { type: http, scheme: bearer, description: "The operator token, or a key or staff token whose scopes cover the call" }
    buyer: { type: http, scheme: bearer, bearerFormat: JWT, description: A buyer's token }

  parameters:
    sku: { name: sku, in: path, required: true, schema: { $ref: '#/components/schemas/Id' }, example: runner-01 }
    saleId: { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' }, example: winter-drop }
    listingId: { name: id, in: path, required: true, schema: { $ref: '#/components/schemas/Id' }, example: ridge-boot }
    alone: { name: alone, in: query, description: Only products that are in no listing, schema: { type: boolean, default: false } }
    orderId: { name: id, in: path, required: true, schema: { type: string } }
    saleFilter: { name: sale, in: query, description: Only this sale, schema: { $ref: '#/components/schemas/Id' } }
    skuFilter: { name: sku, in: query, description: Only this product, schema: { $ref: '#/components/schemas/Id' } }
    orderFilter: { name: orderId, in: query, description: Only this order, schema: { type: string } }
    statusFilter: { name: status, in: query, schema: { $ref: '#/components/schemas/OrderStatus' } }
    buyerFilter: { name: buyerId, in: query, description: Only this buyer, schema: { type: string } }
    orderedInFilter: { name: sale, in: query, description: The sale that a line was ordered in, schema: { $ref: '#/components/schemas/Id' } }
    fulfilledFilter: { name: fulfilled, in: query, schema: { type: boolean } }
    placedFrom: { name: placedFrom, in: query, schema: { $ref: '#/components/schemas/Time' } }
    placedBefore: { name: placedBefore, in: query, schema: { $ref: '#/components/schemas/Time' } }
    orderSearch:
      name: search
      in: query
      description: The first 8 or more digits of an order's id, a payment's whole reference, an e-mail address, or words of the recipient's name
      schema: { $ref: '#/components/schemas/Text' }
    cursor: { name: cursor, in: query, description: The `next` of the page before, schema: { type: string } }
    limit: { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 500, default: 50 } }
    ifMatch:
      name: If-Match
      in: header
      description: The `ETag` that was read. `EDIT_CONFLICT` if an operator has edited since.
      schema: { type: string }
    pass:
      name: Stockade-Pass
      in: header
      description: Where a challenge is on. An order from several such sales has their passes parted by commas.
      schema: { type: string }
    idempotencyKey:
      name: Idempotency-Key
      in: header
      required: true
      description: New for each intent, and the same for each retry of it
      schema: { type: string, minLength: 1, maxLength: 200 }

  headers:
    ETag: { description: "Changes on an operator's edit, not on a purchase", schema: { type: string } }

  responses:
    Problem:
      description: A refusal or a failure
      headers:
        Retry-After: { description: "Seconds to wait, with 429 and 503", schema: { type: integer } }
      content: { application/problem+json: { schema: { $ref: '#/components/schemas/Problem' } } }
    BuyerToken:
      description: A token that lasts 24 hours
      content:
        application/json:
          schema:
            type: object
            required: [buyerId, token, expiresAt]
            properties:
              buyerId: { $ref: '#/components/schemas/BuyerId' }
              email: { type: string, description: After a sign-in by e-mail }
              token: { type: string }
              expiresAt: { $ref: '#/components/schemas/Time' }
    Sale:
      description: The sale
      headers: { ETag: { $ref: '#/components/headers/ETag' } }
      content: { application/json: { schema: { $ref: '#/components/schemas/Sale' } } }
    Sales:
      description: A page of sales, by id
      content:
        application/json:
          schema:
            type: object
            required: [items, next]
            properties:
              items: { type: array, items: { $ref: '#/components/schemas/Sale' } }
              next: { $ref: '#/components/schemas/Next' }
    Product:
      description: The product
      headers: { ETag: { $ref: '#/components/headers/ETag' } }
      content: { application/json: { schema: { $ref: '#/components/schemas/Product' } } }
    Listing:
      description: The listing
      headers: { ETag: { $ref: '#/components/headers/ETag' } }
      content: { application/json: { schema: { $ref: '#/components/schemas/Listing' } } }
    Shop:
      description: The shop
      headers: { ETag: { $ref: '#/components/headers/ETag' } }
      content: { application/json: { schema: { $ref: '#/components/schemas/Shop' } } }
    Zone:
      description: The zone
      headers: { ETag: { $ref: '#/components/headers/ETag' } }
      content: { application/json: { schema: { $ref: '#/components/schemas/Zone' } } }
    Cart:
      description: The cart
      content: { application/json: { schema: { $ref: '#/components/schemas/Cart' } } }
    Order:
      description: The order as it now stands
      content: { application/json: { schema: { $ref: '#/components/schemas/Order' } } }
    DryRun:
      description: The dry run so far
      content: { application/json: { schema: { $ref: '#/components/schemas/DryRun' } } }
    Crowd:
      description: The crowd so far
      content: { application/json: { schema: { $ref: '#/components/schemas/Crowd' } } }

  schemas:
    Id:
      type: string
      pattern: ^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$
      description: A SKU, or the id of a sale or a listing. Letter case does not tell two apart.
      examples: [runner-01]
    BuyerId: { type: string, minLength: 1, maxLength: 255, description: Opaque and case-sensitive }
    Text: { type: string, minLength: 1, maxLength: 200 }
    Time: { type: string, format: date-time }
    Price: { type: integer, minimum: 0, maximum: 1000000000, description: In minor units, examples: [12900] }
    Quantity: { type: integer, minimum: 1, maximum: 10000, examples: [1] }
    Currency: { type: string, description: An ISO 4217 code, examples: [USD] }
    Next: { type: [string, 'null'], description: "The next page's cursor, or null on the last page" }
    Url: { type: [string, 'null'], maxLength: 2000, description: "An https:// address, or a path from /" }
    Markdown: { type: [string, 'null'], maxLength: 10000, description: CommonMark. HTML in it is shown as text. }
    Html: { type: string, description: "The description, rendered and safe to put in a page" }
    Options:
      type: [object, 'null']
      description: A product's value for each option of its listing
      additionalProperties: { type: string }
      examples: [{ Size: '9' }]
    Brand:
      type: object
      properties:
        name: { $ref: '#/components/schemas/Text' }
        logoUrl: { $ref: '#/components/schemas/Url' }
        accentColor: { type: [string, 'null'], pattern: '^#[0-9A-Fa-f]{6}$' }
        languages: { type: array, minItems: 1, items: { enum: [en, zh] }, description: The first is for visitors who read none of them }
        links:
          type: object
          maxProperties: 12
          description: Addresses by label, `mailto:` and `tel:` too. The storefront translates terms, returns, privacy and contact.
          additionalProperties: { type: string, maxLength: 2000 }
    Shop:
      $ref: '#/components/schemas/Brand'
      required: [name, languages, links, currency, currencyDecimals, sandbox, now]
      properties:
        currency: { $ref: '#/components/schemas/Currency' }
        currencyDecimals: { type: integer }
        sandbox: { type: boolean }
        signInUrl: { type: string, description: Where to send a browser to sign in }
        emailSignIn: { type: boolean }
        staffEmailSignIn: { type: boolean }
        staffSignInUrl: { type: string }
        paymentProvider: { type: string, description: Who takes the money through `/payment-session` }
        shipsTo: { type: array, items: { type: string }, description: The regions of all zones }
        paymentPageUrl: { type: string, description: 'Where to send a buyer to pay, with `orderId` and `returnUrl` added' }
        now: { $ref: '#/components/schemas/Time' }
    SaleRules:
      type: object
      properties:
        name: { $ref: '#/components/schemas/Text' }
        opensAt: { type: [string, 'null'], format: date-time }
        presaleOpensAt: { type: [string, 'null'], format: date-time, description: "From then until `opensAt`, only buyers who have redeemed a code may order" }
        challenge: { type: [boolean, 'null'], default: false, description: Joins and orders need a `Stockade-Pass` }
        closesAt: { type: [string, 'null'], format: date-time, description: The first instant at which it is closed }
        maxUnpaidOrders:
          type: [integer, 'null']
          minimum: 1
          maximum: 1000
          default: 5
          description: A buyer who has cancelled, or let expire, this many of the sale's orders in the last hour is refused. Null is off.
        limitPerBuyer:
          type: [integer, 'null']
          minimum: 1
          description: Held and sold units, over all the sale's products
        holdSeconds: { type: [integer, 'null'], minimum: 1, maximum: 86400, default: 900 }
        waitingRoom:
          type: [object, 'null']
          description: With one, only admitted buyers may order
          required: [turnSeconds]
          properties:
            turnSeconds: { type: integer, minimum: 1, maximum: 3600 }
        ships: { type: [boolean, 'null'], default: false, description: Its orders need an address before payment }
        paused: { type: [boolean, 'null'], default: false }
        description: { $ref: '#/components/schemas/Markdown' }
        heroUrl: { $ref: '#/components/schemas/Url' }
        visibility:
          enum: [LISTED, UNLISTED, ARCHIVED]
          default: LISTED
          description: An unlisted sale is found only by its id. An archived one must be closed, and is hidden from buyers.
    Sale:
      $ref: '#/components/schemas/SaleRules'
      required: [id, name, holdSeconds, paused, visibility, state]
      properties:
        descriptionHtml: { $ref: '#/components/schemas/Html' }
        id: { $ref: '#/components/schemas/Id' }
        state: { type: string, enum: [UPCOMING, OPEN, PAUSED, CLOSED] }
    Report:
      type: object
      required: [total, available, held, sold, revenue, currency, bucketSeconds, orders]
      properties:
        total: { type: integer, format: int64 }
        available: { type: integer, format: int64 }
        held: { type: integer, format: int64 }
        sold: { type: integer, format: int64 }
        revenue: { type: integer, description: Paid for goods and not refunded }
        currency: { $ref: '#/components/schemas/Currency' }
        bucketSeconds: { type: integer }
        orders:
          type: array
          description: Orders placed in the ten minutes up to the latest, oldest first, without empty buckets
          items:
            type: object
            required: [at, count]
            properties:
              at: { $ref: '#/components/schemas/Time' }
              count: { type: integer }
    Figures:
      type: object
      required: [available, held, sold, revenue]
      properties:
        available: { type: integer, format: int64 }
        held: { type: integer, format: int64 }
        sold: { type: integer, format: int64 }
        revenue: { type: integer, description: Paid for goods and not refunded }
    ListingReport:
      $ref: '#/components/schemas/Figures'
      required: [id, name, variants]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        name: { $ref: '#/components/schemas/Text' }
        imageUrl: { type: string }
        variants:
          type: array
          items:
            $ref: '#/components/schemas/Figures'
            required: [sku, options, price]
            properties:
              sku: { $ref: '#/components/schemas/Id' }
              options: { $ref: '#/components/schemas/Options' }
              price: { $ref: '#/components/schemas/Price' }
    ListingDetails:
      type: object
      properties:
        name: { $ref: '#/components/schemas/Text' }
        description: { $ref: '#/components/schemas/Markdown' }
        pictures: { type: array, maxItems: 50, items: { $ref: '#/components/schemas/Url' } }
        options:
          type: array
          maxItems: 3
          items:
            type: object
            required: [name, values]
            properties:
              name: { type: string, maxLength: 30 }
              values: { type: array, minItems: 1, maxItems: 250, items: { type: string, maxLength: 100 } }
    OfferedListing:
      $ref: '#/components/schemas/ListingDetails'
      required: [id, name, pictures, options, variants]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        descriptionHtml: { $ref: '#/components/schemas/Html' }
        variants: { type: array, description: In the order of the values, items: { $ref: '#/components/schemas/Offer' } }
    Listing:
      $ref: '#/components/schemas/ListingDetails'
      required: [id, name, pictures, options, variants]
      properties:
        id: { $ref: '#/components/schemas/Id' }
        descriptionHtml: { $ref: '#/components/schemas/Html' }
        variants: { type: array, description: In the order of the values, items: { $ref: '#/components/schemas/Product' } }
        gridVersion: { type: string, description: Changes with any edit of the listing or of its products }
    DryRun:
      type: object
      required: [id, cause, state, buyers, ordered, refused, seconds, startedAt]
      properties:
        id: { type: string, format: uuid }
        cause: { enum: [OPERATOR, OPENING], description: The shop starts one by itself before an opening }
        state: { enum: [RUNNING, DONE, FAILED] }
        buyers: { type: integer }
        ordered: { type: integer }
        refused: { type: integer, description: Buyers who were told that it was sold out }
        seconds: { type: number, description: Without the time in which it gave way to real checkouts }
        detail: { type: string, description: Why it failed }
        startedAt: { $ref: '#/components/schemas/Time' }
    Crowd:
      type: object
      required: [id, sale, buyers, answered, placed, refused, done]
      properties:
        id: { type: string }
        sale: { $ref: '#/components/schemas/Id' }
        buyers: { type: integer }
        answered: { type: integer }
        placed: { type: integer }
        refused: { type: object, description: Buyers by refusal code, additionalProperties: { type: integer } }
        done: { type: boolean }
    ProductDetails:
      type: object
      properties:
        name: { $ref: '#/components/schemas/Text' }
        price: { $ref: '#/components/schemas/Price' }
        imageUrl: { $ref: '#/components/schemas/Url' }
        listing: { type: [string, 'null'] }
        options: { $ref: '#/components/schemas/Options' }
        sale: { type: [string, 'null'], description: "With none, the product is a draft that buyers cannot see" }
    Product:
      $ref: '#/components/schemas/ProductDetails'
      required: [sku, name, price, currency, sale, total, available, held, sold]
      properties:
        sku: { $ref: '#/components/schemas/Id' }
        currency: { $ref: '#/components/schemas/Currency' }
        total: { type: integer }
        available: { type: integer, description: total - held - sold }
        held: { type: integer }
        sold: { type: integer }
    Offer:
      $ref: '#/components/schemas/ProductDetails'
      required: [sku, name, price, currency, sale, available, state]
      properties:
        sku: { $ref: '#/components/schemas/Id' }
        currency: { $ref: '#/components/schemas/Currency' }
        available: { type: integer }
        state: { type: string, enum: [IN_STOCK, ALL_HELD, SOLD_OUT], description: Held units may return }
    Movement:
      type: object
      required: [kind, quantity, at]
      properties:
        kind:
          type: string
          enum: [CREATED, ADJUSTED, HELD, CANCELLED, EXPIRED, SOLD, RESTOCKED, WRITTEN_OFF, TURN_STARTED, TURN_ENDED]
        quantity: { type: integer, description: Negative only in an adjustment }
        at: { $ref: '#/components/schemas/Time' }
        orderId: { type: string }
        reason: { type: string }
        actor: { $ref: '#/components/schemas/Actor' }
    Import:
      type: object
      required: [created, updated, unchanged]
      properties:
        created: { type: integer }
        updated: { type: integer }
        unchanged: { type: integer }
        listings:
          type: object
          description: The same counts for the file's listings, if it has any
          properties: { created: { type: integer }, updated: { type: integer }, unchanged: { type: integer } }
        notes:
          type: array
          description: What was assumed or skipped, with at most 50 of one kind
          items:
            type: object
            required: [row, code, subject, detail]
            properties:
              row: { type: integer }
              code: { type: string, description: Its kind }
              subject: { type: string, description: The value that `detail` speaks of }
              detail: { type: string }
              more: { type: integer, description: How many later notes of its kind are not listed }
        listingChanges: { $ref: '#/components/schemas/Import/properties/changes' }
        plan: { type: string, description: With dryRun. It stands for exactly these changes. }
        changes:
          type: array
          description: In a dry run, the first 200
          items:
            type: object
            required: [row, action, fields]
            properties:
              row: { type: integer }
              sku: { $ref: '#/components/schemas/Id' }
              listing: { $ref: '#/components/schemas/Id' }
              action: { type: string, enum: [CREATE, UPDATE] }
              fields:
                type: array
                items:
                  type: object
                  required: [column, to]
                  properties:
                    column: { type: string, enum: [name, price, total, sale, imageUrl, listing, options, description, pictures] }
                    from: { type: [string, integer, object], additionalProperties: { type: string } }
                    to: { type: [string, integer, object], additionalProperties: { type: string }, description: A price is in minor units }
    Audit:
      type: object
      required: [ok, findings]
      properties:
        ok: { type: boolean }
        warnings:
          $ref: '#/components/schemas/Audit/properties/findings'
          description: Paid orders that release 0.1 let share a payment reference
        findings:
          type: array
          items:
            type: object
            required: [check, detail]
            properties:
              check: { type: string, description: The rule that is broken }
              sku: { $ref: '#/components/schemas/Id' }
              orderId: { type: string }
              detail: { type: string }
    Item:
      type: object
      required: [sku, quantity]
      properties:
        sku: { $ref: '#/components/schemas/Id' }
        quantity: { $ref: '#/components/schemas/Quantity' }
    Line:
      $ref: '#/components/schemas/Item'
      required: [name, price]
      properties:
        returned: { type: integer, description: Units that part refunds have taken off an order's line }
        options: { $ref: '#/components/schemas/Options' }
        name: { $ref: '#/components/schemas/Text' }
        price: { $ref: '#/components/schemas/Price' }
    Cart:
      type: object
      required: [version, lines, total]
      properties:
        version: { type: string, description: New after each change }
        lines:
          type: array
          items:
            $ref: '#/components/schemas/Line'
            properties:
              imageUrl: { type: string }
              sale: { $ref: '#/components/schemas/Id' }
              available: { type: integer }
              state: { type: string, enum: [IN_STOCK, ALL_HELD, SOLD_OUT] }
              unavailable: { type: boolean, description: The product has been taken off sale }
        total: { type: integer, format: int64 }
    OrderStatus: { type: string, enum: [PENDING_PAYMENT, PAID, CANCELLED, EXPIRED, REFUNDED] }
    Order:
      type: object
      required: [id, buyerId, status, lines, total, refunded, toShip, currency, createdAt, expiresAt]
      properties:
        id: { type: string }
        buyerId: { $ref: '#/components/schemas/BuyerId' }
        status: { $ref: '#/components/schemas/OrderStatus' }
        lines: { type: array, items: { $ref: '#/components/schemas/Line' } }
        total: { type: integer, format: int64 }
        currency: { $ref: '#/components/schemas/Currency' }
        createdAt: { $ref: '#/components/schemas/Time' }
        expiresAt: { $ref: '#/components/schemas/Time', description: When the hold ends unless it is paid }
        metadata: { $ref: '#/components/schemas/Metadata' }
        extendedAt: { $ref: '#/components/schemas/Time' }
        fulfilledAt: { $ref: '#/components/schemas/Time' }
        fulfilmentReference: { type: string }
        paidAt: { $ref: '#/components/schemas/Time' }
        paymentReference: { type: string }
        closedAt: { $ref: '#/components/schemas/Time' }
        restocked: { type: boolean, description: Whether its refund put the units back on sale }
        ships: { type: boolean, description: It needs an address }
        delivery: { $ref: '#/components/schemas/Delivery' }
        subtotal: { type: integer, description: "The goods. This and the next four come with the address." }
        shipping: { type: integer }
        tax: { type: integer }
        taxPercent: { type: string }
        taxIncluded: { type: boolean, description: The tax is a part of the goods and the shipping }
        totalFixed: { type: boolean, description: "A payment has started, so no address changes the total" }
        terms: { type: object, required: [url, acceptedAt], properties: { url: { type: string }, acceptedAt: { $ref: '#/components/schemas/Time' } } }
        refunded: { type: integer, description: The sum so far }
        toShip: { type: array, items: { $ref: '#/components/schemas/Item' }, description: What its parcel should hold. Empty unless it is paid and not stopped. }
        trackingUrl: { type: string }
        stopped: { enum: [REFUND, DISPUTE], description: What happened at the payment provider }
        cancelReason: { enum: [CAPTURE_FAILED] }
        providerPayment:
          type: object
          description: Only when one order is read
          required: [state]
          properties: { state: { enum: [WAITING, OPEN, AUTHORISED, CAPTURED, CLOSED] }, failure: { type: string } }
        refunds:
          type: array
          description: Only when staff read one order. Its part refunds, oldest first.
          items: { type: object, required: [amount, actor, at], properties: { amount: { type: integer }, reason: { type: string }, actor: { $ref: '#/components/schemas/Actor' }, at: { $ref: '#/components/schemas/Time' } } }
        refusedPayments:
          type: array
          description: Only when one order is read. The latest 20 payments that it refused, owed back unless they have `returnedAt`.
          items: { $ref: '#/components/schemas/RefusedPayment' }
    Orders:
      type: object
      required: [items, next]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/Order' } }
        next: { $ref: '#/components/schemas/Next' }
    Email: { type: string, format: email, maxLength: 254 }
    Delivery:
      type: object
      required: [email, name, line1, city, country]
      properties:
        email: { $ref: '#/components/schemas/Email' }
        name: { type: string, maxLength: 100 }
        line1: { type: string, maxLength: 100 }
        line2: { type: string, maxLength: 100 }
        city: { type: string, maxLength: 100 }
        region: { type: string, maxLength: 100, description: "A code such as CA, where zones name parts of the country" }
        postalCode: { type: string, maxLength: 30 }
        country: { type: string, description: An ISO 3166-1 code, examples: [US] }
        phone: { type: string, maxLength: 30 }
    ZoneRules:
      type: object
      properties:
        name: { $ref: '#/components/schemas/Text' }
        regions: { type: array, minItems: 1, maxItems: 250, items: { type: string }, description: "Like US or US-CA, or * for everywhere else" }
        fee: { $ref: '#/components/schemas/Price' }
        taxPercent: { type: [string, 'null'], description: "Applied once to goods and fee, and rounded half up", examples: ['7.25'] }
        taxIncluded: { type: [boolean, 'null'], default: false }
    Zone:
      $ref: '#/components/schemas/ZoneRules'
      required: [id, name, regions, fee, taxIncluded]
      properties:
        id: { $ref: '#/components/schemas/Id' }
    PartRefund:
      type: object
      required: [amount, reason]
      properties:
        amount: { type: integer, format: int64, description: May be 0 if there are lines }
        lines:
          type: array
          description: Units that come off the order
          items: { $ref: '#/components/schemas/Item', required: [restock], properties: { restock: { type: boolean } } }
        reason: { $ref: '#/components/schemas/Text' }
    Exchange:
      type: object
      required: [from, to, quantity, restock]
      properties:
        from: { $ref: '#/components/schemas/Id' }
        to: { $ref: '#/components/schemas/Id' }
        quantity: { $ref: '#/components/schemas/Quantity' }
        restock: { type: boolean, description: "Put the units of `from` on sale again, or else take them off its total" }
    FulfilmentImport:
      type: object
      required: [fulfilled, unchanged, refused, blank, entries]
      properties:
        fulfilled: { type: integer }
        unchanged: { type: integer, description: Orders that have that tracking number already }
        refused: { type: integer, description: Orders that must not be sent }
        blank: { type: integer, description: Rows with no tracking number }
        entries:
          type: array
          description: The first 200 that are refused, and the first 200 that are fulfilled
          items: { type: object, required: [row, orderId, reference], properties: { row: { type: integer }, orderId: { type: string }, reference: { type: string }, code: { type: string }, detail: { type: string } } }
    Letter: { type: object, required: [to, subject, text, html, at], properties: { to: { type: string }, subject: { type: string }, text: { type: string }, html: { type: string }, at: { $ref: '#/components/schemas/Time' } } }
    MailState: { enum: [WAITING, SENT, REFUSED, OUTDATED] }
    WebhookReceiver:
      type: object
      required: [id, origin, waiting, failing, givenUp]
      properties:
        id: { type: string }
        origin: { type: string, description: "Its address without the path, which may hold a secret" }
        waiting: { type: integer, description: "Events that are still to be delivered, the failing among them" }
        failing: { type: integer }
        givenUp: { type: integer }
    FailedDelivery:
      type: object
      required: [eventId, receiver, orderId, type, attempts, failure, at]
      properties:
        eventId: { type: integer, format: int64 }
        receiver: { type: string }
        orderId: { type: string, format: uuid }
        type: { type: string }
        attempts: { type: integer }
        failure: { type: string, description: What went wrong in the latest attempt }
        at: { type: string, format: date-time, description: The latest attempt }
        nextAttemptAt: { type: string, format: date-time, description: Absent once it has been given up }
    OutgoingMail:
      type: object
      required: [id, state, kind, to, at, attempts]
      properties:
        id: { type: integer }
        state: { $ref: '#/components/schemas/MailState' }
        kind: { enum: [CODE, TURN, RECEIPT, LAPSED, NOT_CAPTURED, PARCEL, REFUND] }
        to: { type: string }
        at: { $ref: '#/components/schemas/Time' }
        attempts: { type: integer }
        failure: { type: string }
    Readiness:
      type: object
      required: [part, state, notes]
      properties:
        part: { enum: [MAIL, PAYMENTS, PUBLIC_URL, ZONES, TERMS] }
        state: { enum: [MISSING, SET, WORKS, FAILS] }
        detail: { type: string, description: "Its address, or why it fails" }
        notes: { type: array, items: { enum: [TEST_KEY, NO_WEBHOOK] } }
    Place:
      type: object
      required: [state, sku, quantity, requested, available, unsold, pollAfterMs]
      properties:
        state: { type: string, enum: [WAITING, ADMITTED, ORDERED, MISSED, SOLD_OUT, CLOSED] }
        sku: { $ref: '#/components/schemas/Id' }
        quantity: { type: integer, description: "Once admitted, exactly what to order" }
        requested: { type: integer, description: What the buyer asked for }
        reason:
          type: string
          description: Why the place is `MISSED` or `CLOSED`
          enum: [TURN_RAN_OUT, ORDER_CANCELLED, ORDER_EXPIRED, ORDER_REFUNDED, SALE_CLOSED, PRODUCT_WITHDRAWN, REMOVED]
        position: { type: integer, description: "From 1, per SKU, once the sale has opened for this buyer" }
        turnEndsAt: { $ref: '#/components/schemas/Time' }
        orderId: { type: string }
        available: { type: integer }
        unsold: { type: integer, description: Available and held units }
        pollAfterMs: { type: integer, description: How long to wait before asking again }
    PlaceCounts:
      type: object
      required: [sku, name, waiting, admitted, missed, ordered]
      properties:
        name: { $ref: '#/components/schemas/Text' }
        options: { $ref: '#/components/schemas/Options' }
        sku: { $ref: '#/components/schemas/Id' }
        waiting: { type: integer }
        admitted: { type: integer }
        missed: { type: integer }
        ordered: { type: integer }
    Actor: { type: string, description: '`buyer`, `system`, `operator`, `stripe` or `key:NAME`' }
    Metadata:
      type: object
      description: The shop's own notes on an order. A name has 1 to 40 characters.
      maxProperties: 20
      additionalProperties: { type: string, minLength: 1, maxLength: 500 }
    Change:
      type: object
      required: [id, at, actor, action, subject, detail]
      properties:
        id: { type: integer, format: int64 }
        at: { $ref: '#/components/schemas/Time' }
        actor: { $ref: '#/components/schemas/Actor' }
        action: { type: string }
        subject: { type: string }
        detail: { type: string, description: "In the catalogue's log, JSON of the values that were set" }
        before: { type: string, description: 'What they replaced, in the same form' }
    OrderEvent:
      type: object
      required: [id, type, orderId, status, at, actor, order]
      properties:
        id: { type: integer, format: int64 }
        type:
          type: string
          enum: [order.placed, order.addressed, order.extended, order.paid, order.part_refunded, order.exchanged, order.stopped,
            order.resumed, order.fulfilled, order.cancelled, order.expired, order.refunded]
        orderId: { type: string }
        status: { $ref: '#/components/schemas/OrderStatus' }
        at: { $ref: '#/components/schemas/Time' }
        actor: { $ref: '#/components/schemas/Actor' }
        order:
          type: object
          description: The order as it then stood, without its address
          required: [buyerId, lines, total, currency]
          properties:
            refunded: { type: integer, description: The sum of its part refunds }
            buyerId: { $ref: '#/components/schemas/BuyerId' }
            lines: { type: array, items: { $ref: '#/components/schemas/Line' } }
            total: { type: integer, format: int64 }
            currency: { $ref: '#/components/schemas/Currency' }
            metadata: { $ref: '#/components/schemas/Metadata' }
    RefusedPayment:
      type: object
      required: [id, orderId, reference, amount, code, at]
      properties:
        id: { type: integer, format: int64 }
        orderId: { type: string }
        reference: { type: string }
        amount: { type: integer, format: int64 }
        code: { type: string, description: Why it was refused }
        at: { $ref: '#/components/schemas/Time' }
        returnedAt: { $ref: '#/components/schemas/Time' }
    CodeEntry:
      type: object
      required: [code]
      properties:
        code: { type: string, minLength: 1, maxLength: 64 }
    Membership:
      type: object
      required: [member]
      properties:
        member: { type: boolean }
    NewCodes:
      type: object
      description: Either `code` or `count`
      required: [uses]
      properties:
        code: { type: string, minLength: 1, maxLength: 64 }
        count: { type: integer, minimum: 1, maximum: 10000 }
        uses: { type: integer, minimum: 1, maximum: 1000000, description: How many buyers may redeem each }
    MadeCodes:
      type: object
      required: [codes]
      properties:
        codes: { type: array, items: { type: string } }
    CodeUses:
      type: object
      required: [code, uses]
      properties:
        code: { type: string, minLength: 1, maxLength: 64 }
        uses: { type: integer, minimum: 0, maximum: 1000000 }
    Code:
      type: object
      required: [code, uses, used, createdAt]
      properties:
        code: { type: string }
        uses: { type: integer }
        used: { type: integer }
        createdAt: { $ref: '#/components/schemas/Time' }
    CodeTotals:
      type: object
      required: [codes, uses, used]
      properties:
        codes: { type: integer }
        uses: { type: integer }
        used: { type: integer }
    Challenge:
      type: object
      description: ALTCHA's. Find the number up to `maxnumber` that, written after `salt`, has the digest `challenge`.
      required: [algorithm, challenge, maxnumber, salt, signature]
      properties:
        algorithm: { enum: [SHA-256] }
        challenge: { type: string }
        maxnumber: { type: integer }
        salt: { type: string }
        signature: { type: string }
    Solution:
      type: object
      required: [solution]
      properties:
        solution: { type: string, maxLength: 1000, description: "Base64 of JSON with the challenge's algorithm, challenge, salt and signature, and the number" }
    Mailbox:
      type: object
      required: [email]
      properties:
        email: { $ref: '#/components/schemas/Email' }
    MailboxSolution:
      type: object
      required: [email, solution]
      properties:
        email: { $ref: '#/components/schemas/Email' }
        solution: { type: string, maxLength: 1000, description: "Base64 of JSON with the challenge's algorithm, challenge, salt and signature, and the number" }
    Pass:
      type: object
      required: [pass, expiresAt]
      properties:
        pass: { type: string, description: For the header `Stockade-Pass` }
        expiresAt: { $ref: '#/components/schemas/Time' }
    SignInRules:
      type: object
      required: [challenge]
      properties:
        challenge: { type: boolean }
    Entrant:
      type: object
      required: [buyerId, sku, quantity, state, member, blocked]
      properties:
        buyerId: { $ref: '#/components/schemas/BuyerId' }
        email: { $ref: '#/components/schemas/Email' }
        sku: { $ref: '#/components/schemas/Id' }
        quantity: { type: integer }
        state: { enum: [WAITING, ADMITTED, ORDERED, MISSED, REMOVED] }
        member: { type: boolean }
        blocked: { type: boolean }
        joinedAt: { $ref: '#/components/schemas/Time' }
    OneBuyer:
      type: object
      required: [buyerId]
      properties:
        buyerId: { $ref: '#/components/schemas/BuyerId' }
    Lookalikes:
      type: object
      description: A group of more than 1,000 comes in parts with one `id`
      required: [id, reason, size, buyerIds, emails]
      properties:
        id: { type: string }
        reason: { enum: [mailbox, address, card] }
        shared: { type: string, description: The mailbox or the address }
        size: { type: integer }
        buyerIds: { type: array, items: { $ref: '#/components/schemas/BuyerId' } }
        emails: { type: object, description: By buyer's id, additionalProperties: { $ref: '#/components/schemas/Email' } }
    BulkForm:
      type: object
      required: [sale, buyerIds, reason]
      properties:
        sale: { $ref: '#/components/schemas/Id' }
        buyerIds: { type: array, minItems: 1, maxItems: 5000, items: { $ref: '#/components/schemas/BuyerId' } }
        block: { type: boolean }
        remove: { type: boolean, description: From the sale's queue }
        refund: { type: boolean, description: Cancels unpaid orders in the sale and refunds those not yet sent }
        reason: { $ref: '#/components/schemas/Text' }
    BulkResult:
      type: object
      description: The numbers count the buyer's orders
      required: [buyerId, blocked, removed, cancelled, refunded, refundedAmount, sent, failed, pending]
      properties:
        buyerId: { $ref: '#/components/schemas/BuyerId' }
        email: { $ref: '#/components/schemas/Email' }
        blocked: { type: boolean }
        removed: { type: boolean }
        cancelled: { type: integer }
        refunded: { type: integer }
        refundedAmount: { type: integer }
        sent: { type: integer, description: Left as they are because a parcel has gone }
        failed: { type: integer }
        pending: { type: integer }
    BulkPreview:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/BulkResult' } }
    BulkAction:
      type: object
      required: [id, sale, block, remove, refund, reason, actor, startedAt, state, buyers, done]
      properties:
        id: { type: string }
        sale: { $ref: '#/components/schemas/Id' }
        block: { type: boolean }
        remove: { type: boolean }
        refund: { type: boolean }
        reason: { $ref: '#/components/schemas/Text' }
        actor: { type: string }
        startedAt: { $ref: '#/components/schemas/Time' }
        state: { enum: [RUNNING, DONE] }
        buyers: { type: integer }
        done: { type: integer }
    SignInRequest:
      type: object
      required: [requestId]
      properties:
        requestId: { type: string }
    SignInProof:
      type: object
      required: [requestId, code]
      properties:
        requestId: { type: string }
        code: { type: string, description: "The digits, or the secret after the dot in the link" }
    StaffToken:
      type: object
      required: [token, expiresAt]
      properties:
        token: { type: string }
        expiresAt: { $ref: '#/components/schemas/Time' }
    Role: { enum: [owner, merchandiser, support, warehouse] }
    OwnAccess:
      type: object
      required: [actor, scopes]
      properties:
        actor: { type: string }
        role: { $ref: '#/components/schemas/Role' }
        scopes: { $ref: '#/components/schemas/Scopes' }
    NewStaff:
      type: object
      required: [email, role]
      properties:
        email: { $ref: '#/components/schemas/Email' }
        role: { $ref: '#/components/schemas/Role' }
    RoleChange:
      type: object
      required: [role]
      properties:
        role: { $ref: '#/components/schemas/Role' }
    Staff:
      type: object
      required: [id, email, role, createdAt]
      properties:
        id: { type: string }
        email: { $ref: '#/components/schemas/Email' }
        role: { $ref: '#/components/schemas/Role' }
        createdAt: { $ref: '#/components/schemas/Time' }
    Scopes:
      type: array
      minItems: 1
      items: { type: string, enum: [sign-in, catalog, payments, fulfilment, orders, buyers, catalog-read] }
    Key:
      type: object
      required: [name, scopes, createdAt]
      properties:
        name: { $ref: '#/components/schemas/Id' }
        scopes: { $ref: '#/components/schemas/Scopes' }
        createdAt: { $ref: '#/components/schemas/Time' }
        token: { type: string }
    Block:
      type: object
      required: [buyerId, reason, at, actor]
      properties:
        buyerId: { $ref: '#/components/schemas/BuyerId' }
        reason: { $ref: '#/components/schemas/Text' }
        at: { $ref: '#/components/schemas/Time' }
        actor: { $ref: '#/components/schemas/Actor' }
    Problem:
      type: object
      description: An RFC 9457 problem. Act on `code`, and show `detail`.
      required: [status, code, detail]
      properties:
        type: { type: string }
        title: { type: string }
        status: { type: integer }
        instance: { type: string }
        detail: { type: string }
        sku: { type: string, description: The line that is the cause }
        traceId: { type: string, description: Finds the request in the logs }
        errors:
          type: array
          description: With `INVALID_IMPORT`, the first 100 mistakes
          items:
            type: object
            required: [row, detail]
            properties:
              row: { type: integer, description: As a spreadsheet numbers it }
              column: { type: string, description: "Its name, or else its letter" }
              code:
                type: string
                description: Where the request, and not the file, may be what needs changing
                enum: [NO_HEADER, TRANSLATED, WRONG_CHARSET, TOTAL_DIFFERS]
              detail: { type: string }
        code:
          type: string
          enum:
            - INVALID_REQUEST
            - UNAUTHENTICATED
            - FORBIDDEN
            - NOT_ADMITTED
            - BAD_CODE
            - CHALLENGE_NEEDED
            - UNKNOWN_PRODUCT
            - UNKNOWN_SALE
            - UNKNOWN_LISTING
            - UNKNOWN_ORDER
            - UNKNOWN_ZONE
            - NOT_FOUND
            - SOLD_OUT
            - LIMIT_EXCEEDED
            - TOO_MANY_UNPAID
            - SALE_NOT_OPEN
            - SALE_PAUSED
            - SALE_CLOSED
            - PRICE_CHANGED
            - CART_CHANGED
            - CART_EMPTY
            - ORDER_CLOSED
            - ALREADY_PAID
            - NOT_PAID
            - REFERENCE_USED
            - ALREADY_FULFILLED
            - ALREADY_REFUNDED
            - DELIVERY_NEEDED
            - NOT_SHIPPED_THERE
            - TOTAL_FIXED
            - PAYMENT_REFUSED
            - SHIPMENT_STOPPED
            - ALREADY_EXISTS
            - IN_USE
            - TOTAL_BELOW_COMMITTED
            - EDIT_CONFLICT
            - TOO_LARGE
            - KEY_REUSED
            - AMOUNT_MISMATCH
            - INVALID_IMPORT
            - RATE_LIMITED
            - INTERNAL_ERROR
            - BUSY
            - UNAVAILABLE
