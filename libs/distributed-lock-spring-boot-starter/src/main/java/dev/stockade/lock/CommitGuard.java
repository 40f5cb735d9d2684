package dev.stockade.lock;

import java.util.ArrayList;
import java.util.List;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.support.AbstractPlatformTransactionManager;

/**
 * Checks a thread's locks before each of its commits. It listens to the transaction managers because a transaction that
 * begins and ends inside a locked method is never seen by the advice around that method.
 */
final class CommitGuard implements BeanPostProcessor {

    private static final TransactionExecutionListener CHECK = new TransactionExecutionListener() {
        @Override
        public void beforeCommit(TransactionExecution transaction) {
            if (transaction.isNewTransaction()) {
                ThreadLocks.ofThisThread().handles().forEach(LockHandle::checkBeforeCommit);
            }
        }
    };

    /** Sees a manager before anything has wrapped it in a proxy. */
    @Override
    public Object postProcessBeforeInitialization(Object bean, String beanName) {
        if (bean instanceof AbstractPlatformTransactionManager manager
                && !manager.getTransactionExecutionListeners().contains(CHECK)) {
            List<TransactionExecutionListener> listeners = new ArrayList<>(manager.getTransactionExecutionListeners());
            listeners.add(CHECK);
            manager.setTransactionExecutionListeners(listeners);
        }
        return bean;
    }

    /** Sees a manager that a factory bean made. */
    @Override
    public Object postProcessAfterInitialization(Object bean, String beanName) {
        return postProcessBeforeInitialization(bean, beanName);
    }
}
