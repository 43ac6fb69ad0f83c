// The two "special" lists hold every block of IANA's Special-Purpose Address Registries, as of July 2026. The few that
// IANA marks globally reachable are in too: they are anycast services or identifiers, never web sites, and the nearest
// instance of an anycast service may be on the local network.

export const SPECIAL_IPV4: readonly string[] = [
  '0.0.0.0/8', // "this network"; 0.0.0.0 reaches the local host
  '10.0.0.0/8', // private use
  '100.64.0.0/10', // carrier-grade NAT, and overlay networks such as Tailscale
  '127.0.0.0/8', // loopback
  '161.26.0.0/16', // not IANA's: IBM Cloud's internal services, at public numbers that only work from inside
  '166.8.0.0/14', // not IANA's: IBM Cloud's private service endpoints
  '168.63.129.16/32', // not IANA's: Azure's host agent, at a public number that only works from inside
  '169.254.0.0/16', // link-local
  '172.16.0.0/12', // private use
  '192.0.0.0/24', // IETF protocol assignments
  '192.0.2.0/24', // documentation
  '192.31.196.0/24', // AS112
  '192.52.193.0/24', // multicast tunnel relays
  '192.88.99.0/24', // 6to4 and 6a44 relays
  '192.168.0.0/16', // private use
  '192.175.48.0/24', // AS112
  '198.18.0.0/15', // benchmarking
  '198.51.100.0/24', // documentation
  '203.0.113.0/24', // documentation
  '224.0.0.0/4', // multicast, which has a registry of its own
  '240.0.0.0/4', // reserved, and broadcast
];

/** The only IPv6 space allocated for global unicast. Loopback, unique-local, link-local and multicast lie outside. */
export const GLOBAL_IPV6: readonly string[] = ['2000::/3'];

/** The special blocks that lie inside {@link GLOBAL_IPV6}. */
export const SPECIAL_IPV6: readonly string[] = [
  '2001::/23', // IETF protocol assignments: Teredo, benchmarking, ORCHID and others
  '2001:db8::/32', // documentation
  '2002::/16', // 6to4
  '2620:4f:8000::/48', // AS112
  '3fff::/20', // documentation
];

export const LINK_LOCAL_IPV6: readonly string[] = ['fe80::/10'];

/** On an IPv6-only network, every IPv4 site appears under this prefix (RFC 6052). */
export const NAT64: readonly string[] = ['64:ff9b::/96'];

/** Services that hand out a machine's cloud credentials. A range in `allowAddresses` never opens them. */
export const CLOUD_METADATA: readonly string[] = [
  '169.254.169.254', // nearly every cloud
  '169.254.170.2', // AWS ECS
  '169.254.170.23', // AWS EKS
  'fd00:ec2::254', // AWS EC2
  'fd00:ec2::23', // AWS EKS
  'fd20:ce::254', // Google
  '169.254.169.252', // Google Kubernetes Engine
  '168.63.129.16', // Azure
  '100.100.100.200', // Alibaba
  '100.96.0.96', // Volcengine
  '169.254.0.23', // Tencent
  '192.0.0.192', // Oracle, older
  'fd00:c1::a9fe:a9fe', // Oracle
  '169.254.42.42', // Scaleway
  'fd00:42::42', // Scaleway
  'fd00:a9fe:a9fe::1', // Akamai (Linode)
  'fe80::a9fe:a9fe', // OpenStack
];

/** Where VPN clients with "fake-IP" DNS (Clash, Surge, sing-box) place every name. */
export const FAKE_IP: readonly string[] = ['198.18.0.0/15'];
