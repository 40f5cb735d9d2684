package dev.stockade.system.faults.check;

/** Something that a correct shop cannot have done. */
public record Violation(Kind kind, String detail) {

    public enum Kind {
        OVERSOLD,
        LOST,
        STRANDED,
        DOUBLED,
        /** A breach of the API's contract that is none of the four promises. */
        WRONG,
        /** The round did too little for its silence to mean anything. */
        UNPROVEN;

        Violation because(Object... words) {
            var detail = new StringBuilder();
            for (Object word : words) {
                detail.append(word).append(' ');
            }
            return new Violation(this, detail.toString().strip());
        }
    }
}
