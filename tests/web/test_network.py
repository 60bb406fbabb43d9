import ifaddr
import pytest

from undercroft.web.network import local_address


def adapter(name, address, connection=None):
    """On Windows `name` is the driver's description, and only the address names the connection."""
    label = connection or name
    ips = [ifaddr.IP(("fe80::1", 0, 1), 64, label), ifaddr.IP(address, 24, label)]
    return ifaddr.Adapter("{0A1B}" if connection else name, name, ips)


WINDOWS = [
    adapter("VirtualBox Host-Only Ethernet Adapter", "192.168.56.2", "Ethernet 2"),
    adapter("Hyper-V Virtual Ethernet Adapter", "172.20.16.2", "vEthernet (WSL)"),
    adapter("Carte Ethernet virtuelle Hyper-V", "192.168.80.2", "vEthernet (Default Switch)"),
    adapter("VMware Virtual Ethernet Adapter for VMnet8", "192.168.17.2", "VMware Network Adapter"),
    adapter("TAP-Windows Adapter V9", "10.8.0.6", "Local Area Connection"),
    adapter("WireGuard Tunnel", "10.2.0.2", "office"),
    adapter("Software Loopback Interface 1", "127.0.0.1", "Loopback Pseudo-Interface 1"),
]
MACOS = [
    adapter("bridge100", "192.168.64.2"),
    adapter("vmnet8", "192.168.17.2"),
    adapter("vnic0", "10.211.55.2"),
    adapter("utun4", "10.8.0.6"),
    adapter("lo0", "127.0.0.1"),
]
LINUX = [
    adapter("docker0", "172.17.0.2"),
    adapter("br-5e1f", "192.168.48.2"),
    adapter("virbr0", "192.168.122.2"),
    adapter("lxdbr0", "10.4.7.2"),
    adapter("wg0", "10.2.0.2"),
    adapter("renamed", "192.168.0.1"),
]


@pytest.mark.parametrize("address", ["192.168.178.40", "10.240.0.7", "172.30.1.9"])
@pytest.mark.parametrize(
    ("virtual", "name", "connection"),
    [
        (WINDOWS, "Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi"),
        (WINDOWS, "Realtek PCIe GbE Family Controller", "Ethernet"),
        (MACOS, "en0", None),
        (LINUX, "wlp3s0", None),
        (LINUX, "br0", None),
    ],
)
def test_the_real_network_beats_every_virtual_one(monkeypatch, virtual, name, connection, address):
    real = adapter(name, address, connection)
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [*virtual, real])
    assert local_address() == address


def test_a_virtual_adapter_serves_where_it_is_the_way_to_the_router(monkeypatch):
    switches = [
        adapter("Hyper-V Virtual Ethernet Adapter", "192.168.0.1", "vEthernet (Default Switch)"),
        adapter("Hyper-V Virtual Ethernet Adapter #2", "192.168.1.40", "vEthernet (External)"),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: switches)
    assert local_address() == "192.168.1.40"


def test_an_address_on_the_internet_is_never_offered(monkeypatch):
    adapters = [adapter("eth0", "203.0.113.9"), adapter("lo", "127.0.0.1")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert local_address() is None
