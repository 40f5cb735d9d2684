// The API's answers, as far as the pages read them. Money is in minor units; times are RFC 3339.

/** @typedef {{name: string, logoUrl?: string, accentColor?: string, languages: string[], links: Record<string, string>}} Brand */
/** @typedef {Brand & {currency: string, currencyDecimals: number, sandbox: boolean, now: string, signInUrl?: string, paymentPageUrl?: string, emailSignIn?: boolean, staffEmailSignIn?: boolean, staffSignInUrl?: string, paymentProvider?: string, shipsTo?: string[]}} Shop */

/** @typedef {'UPCOMING' | 'OPEN' | 'PAUSED' | 'CLOSED'} SaleState */

/**
 * @typedef {object} Sale
 * @property {string} id
 * @property {string} name
 * @property {SaleState} state
 * @property {boolean} [paused]
 * @property {boolean} [ships]
 * @property {string} [opensAt]
 * @property {string} [presaleOpensAt]
 * @property {boolean} [challenge]
 * @property {string} [closesAt]
 * @property {number} [limitPerBuyer]
 * @property {number} [maxUnpaidOrders]
 * @property {number} holdSeconds
 * @property {{turnSeconds: number}} [waitingRoom]
 * @property {'LISTED' | 'UNLISTED' | 'ARCHIVED'} visibility
 * @property {string} [description]
 * @property {string} [descriptionHtml]
 * @property {string} [heroUrl]
 */

/** @typedef {{sku: string, available: number, state: 'IN_STOCK' | 'ALL_HELD' | 'SOLD_OUT'}} StockLevel */
/** @typedef {{listing?: string, options?: Record<string, string>}} Variant */
/** @typedef {StockLevel & Variant & {name: string, price: number, sale: string, imageUrl?: string}} Product */
/** @typedef {{total: number, available: number, held: number, sold: number}} Stock */
/** @typedef {Stock & Variant & {sku: string, name: string, price: number, sale: string | null, imageUrl?: string}} StockedProduct */

/**
 * @template [P=Product]
 * @typedef {object} Listing
 * @property {string} id
 * @property {string} name
 * @property {string} [description]
 * @property {string} [descriptionHtml]
 * @property {string[]} pictures
 * @property {{name: string, values: string[]}[]} options
 * @property {P[]} variants
 * @property {string} [gridVersion]
 */

/** @typedef {{sku: string, name: string, options?: Record<string, string>, price: number, quantity: number, returned?: number}} Line */
/** @typedef {{email: string, name: string, line1: string, line2?: string, city: string, region?: string, postalCode?: string, country: string, phone?: string}} Delivery */
/** @typedef {Line & Partial<Product> & {unavailable?: boolean}} CartLine */
/** @typedef {{version: string, lines: CartLine[], total: number}} Cart */

/** @typedef {{id: number, orderId: string, reference: string, amount: number, code: string, at: string, returnedAt?: string}} RefusedPayment */

/** @typedef {'PENDING_PAYMENT' | 'PAID' | 'CANCELLED' | 'EXPIRED' | 'REFUNDED'} OrderStatus */

/**
 * @typedef {object} Order
 * @property {string} id
 * @property {string} buyerId
 * @property {OrderStatus} status
 * @property {Line[]} lines
 * @property {number} total
 * @property {string} createdAt
 * @property {string} expiresAt
 * @property {string} [paidAt]
 * @property {string} [paymentReference]
 * @property {string} [closedAt]
 * @property {string} [extendedAt]
 * @property {string} [fulfilledAt]
 * @property {string} [fulfilmentReference]
 * @property {Record<string, string>} [metadata]
 * @property {boolean} [restocked]
 * @property {RefusedPayment[]} [refusedPayments]
 * @property {boolean} [ships]
 * @property {Delivery} [delivery]
 * @property {number} [subtotal]
 * @property {number} [shipping]
 * @property {number} [tax]
 * @property {string} [taxPercent]
 * @property {boolean} [taxIncluded]
 * @property {number} refunded
 * @property {{sku: string, quantity: number}[]} toShip
 * @property {string} [trackingUrl]
 * @property {'REFUND' | 'DISPUTE'} [stopped]
 * @property {string} [cancelReason]
 * @property {{url: string, acceptedAt: string}} [terms]
 * @property {{state: 'WAITING' | 'OPEN' | 'AUTHORISED' | 'CAPTURED' | 'CLOSED', failure?: string}} [providerPayment]
 * @property {{amount: number, reason?: string, actor: string, at: string}[]} [refunds]
 */

/**
 * @typedef {object} Place a buyer's place in a waiting room
 * @property {'WAITING' | 'ADMITTED' | 'ORDERED' | 'MISSED' | 'SOLD_OUT' | 'CLOSED'} state
 * @property {string} sku
 * @property {number} quantity
 * @property {number} requested
 * @property {'TURN_RAN_OUT' | 'ORDER_CANCELLED' | 'ORDER_EXPIRED' | 'ORDER_REFUNDED' | 'SALE_CLOSED' | 'PRODUCT_WITHDRAWN' | 'REMOVED'} [reason]
 * @property {number} available
 * @property {number} unsold
 * @property {number} pollAfterMs
 * @property {number} [position]
 * @property {string} [turnEndsAt]
 * @property {string} [orderId]
 */

/**
 * @template T
 * @typedef {{items: T[], next: string | null}} Slice
 */

export {};
