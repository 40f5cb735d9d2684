package dev.stockade.lock;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.context.expression.BeanFactoryResolver;
import org.springframework.context.expression.MethodBasedEvaluationContext;
import org.springframework.core.DefaultParameterNameDiscoverer;
import org.springframework.core.ParameterNameDiscoverer;
import org.springframework.expression.TypedValue;
import org.springframework.expression.spel.ExpressionState;
import org.springframework.expression.spel.SpelNode;
import org.springframework.expression.spel.ast.CompoundExpression;
import org.springframework.expression.spel.ast.Indexer;
import org.springframework.expression.spel.ast.MethodReference;
import org.springframework.expression.spel.ast.OpPlus;
import org.springframework.expression.spel.ast.Projection;
import org.springframework.expression.spel.ast.PropertyOrFieldReference;
import org.springframework.expression.spel.ast.Selection;
import org.springframework.expression.spel.ast.SpelNodeImpl;
import org.springframework.expression.spel.ast.VariableReference;
import org.springframework.expression.spel.standard.SpelExpression;
import org.springframework.expression.spel.standard.SpelExpressionParser;
import org.springframework.expression.spel.support.StandardEvaluationContext;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;
import org.springframework.util.ObjectUtils;

/** The SpEL of {@link DistributedLock#keys()}: checked when it is parsed, and strict about what counts as a key. */
final class KeyExpression {

    private static final SpelExpressionParser PARSER = new SpelExpressionParser();
    private static final ParameterNameDiscoverer PARAMETER_NAMES = new DefaultParameterNameDiscoverer();

    /** Object's own toString differs between processes, so such a key would exclude nobody. */
    private static final ClassValue<Boolean> HAS_OWN_TEXT = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return ClassUtils.getMethod(type, "toString").getDeclaringClass() != Object.class;
        }
    };

    private final Method method;
    private final SpelExpression expression;

    /** Keeps SpEL's reflection caches from one call to the next. */
    private final StandardEvaluationContext shared = new StandardEvaluationContext();

    KeyExpression(String source, Method method, BeanFactory beans) {
        this.method = method;
        this.expression = PARSER.parseRaw(source);
        shared.setBeanResolver(new BeanFactoryResolver(beans));
        checkNames(expression.getAST(), false, variables(method));
        refuseNullOperands(expression.getAST());
    }

    List<String> evaluate(@Nullable Object[] arguments) {
        var context = new MethodBasedEvaluationContext(null, method, arguments, PARAMETER_NAMES);
        shared.applyDelegatesTo(context);
        Object value = expression.getValue(context);
        if (value instanceof Collection<?> many) {
            return many.stream().map(KeyExpression::text).toList();
        }
        if (ObjectUtils.isArray(value) && !(value instanceof byte[]) && !(value instanceof char[])) {
            return Arrays.stream(ObjectUtils.toObjectArray(value))
                    .map(KeyExpression::text)
                    .toList();
        }
        return List.of(text(value));
    }

    private static String text(@Nullable Object key) {
        if (key == null) {
            throw new IllegalArgumentException("a key is null");
        }
        boolean container = key instanceof Collection || key instanceof Map || key instanceof Optional;
        Assert.isTrue(
                !container && HAS_OWN_TEXT.get(key.getClass()),
                () -> "a " + key.getClass().getTypeName() + " is not a key: give text, a number or an id");
        String text = key.toString();
        Assert.hasLength(text, "a key is empty");
        return text;
    }

    private static Set<String> variables(Method method) {
        Set<String> variables = new LinkedHashSet<>();
        String[] names = PARAMETER_NAMES.getParameterNames(method);
        for (int i = 0; i < method.getParameterCount(); i++) {
            if (names != null) {
                variables.add("#" + names[i]);
            }
            variables.add("#p" + i);
            variables.add("#a" + i);
        }
        return variables;
    }

    /** SpEL reads an unknown variable as null, and finds a forgotten # only when the method is called. */
    private static void checkNames(SpelNode node, boolean hasSubject, Set<String> variables) {
        String text = node.toStringAST();
        if (node instanceof VariableReference && !variables.contains(text) && !(hasSubject && text.equals("#this"))) {
            throw new IllegalArgumentException(
                    text + " is not among its parameters " + variables + " (names need javac -parameters)");
        }
        if ((node instanceof PropertyOrFieldReference || node instanceof MethodReference) && !hasSubject) {
            throw new IllegalArgumentException(
                    "'" + text + "' belongs to nothing: write #name for a parameter, and quotes around text");
        }
        for (int i = 0; i < node.getChildCount(); i++) {
            boolean follows = node instanceof CompoundExpression && i > 0;
            boolean inside = node instanceof Projection || node instanceof Selection || node instanceof Indexer;
            checkNames(node.getChild(i), hasSubject || follows || inside, variables);
        }
    }

    /** SpEL's + turns {@code 'user:' + #id} into "user:null", and offers no hook, so its operands are wrapped. */
    private static void refuseNullOperands(SpelNode node) {
        for (int i = 0; i < node.getChildCount(); i++) {
            refuseNullOperands(node.getChild(i));
        }
        if (node instanceof OpPlus) {
            var operands =
                    (SpelNodeImpl[]) Objects.requireNonNull(new DirectFieldAccessor(node).getPropertyValue("children"));
            Arrays.setAll(operands, i -> new NotNull(operands[i]));
        }
    }

    private static final class NotNull extends SpelNodeImpl {

        NotNull(SpelNodeImpl operand) {
            super(operand.getStartPosition(), operand.getEndPosition(), operand);
        }

        @Override
        public TypedValue getValueInternal(ExpressionState state) {
            TypedValue value = children[0].getValueInternal(state);
            Assert.notNull(value.getValue(), () -> "a part of a key is null: " + toStringAST());
            return value;
        }

        @Override
        public String toStringAST() {
            return children[0].toStringAST();
        }
    }
}
