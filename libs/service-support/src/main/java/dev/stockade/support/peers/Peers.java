package dev.stockade.support.peers;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.cloud.loadbalancer.annotation.LoadBalancerClients;
import org.springframework.cloud.loadbalancer.support.LoadBalancerClientFactory;

/** Balances calls to "cart", "order" and "inventory" over the addresses in {@code stockade.services.*}. */
@AutoConfiguration
@ConditionalOnClass(LoadBalancerClientFactory.class)
@LoadBalancerClients(defaultConfiguration = Balancing.class)
class Peers {}
