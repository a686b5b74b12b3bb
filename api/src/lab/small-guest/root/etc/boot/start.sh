# Runs to its end before any login is offered.
mount -t devtmpfs dev /dev
mount -t proc proc /proc
mount -t sysfs sys /sys

while read -r module; do
  case $module in
    scsi_mod) insmod /lib/scsi_mod.ko scan=manual ;;
    *) insmod "/lib/$module.ko" ;;
  esac
done </etc/modules

mount -t vfat -o sync,noatime /dev/vda /disk
mkdir -p /disk/root
mount --bind /disk/root /root

# libvirt puts every drive on the first target. Asking the other 255 takes long.
for scan in /sys/class/scsi_host/*/scan; do [ -e "$scan" ] && echo '0 0 -' >"$scan"; done
for drive in /dev/sr*; do
  mount -t iso9660 -o ro "$drive" /mnt 2>/dev/null || continue
  [ -e /mnt/user-data ] && cp /mnt/* /seed
  umount /mnt
done

echo 0 >/proc/sys/net/ipv6/conf/eth0/accept_dad
ip link set lo up
ip link set eth0 up

# Without a seed, root has no password.
name=guest user=root hash=
if [ -e /seed/user-data ]; then
  hash='*'
  awk -f /etc/boot/flatten.awk /seed/user-data /seed/network-config >/tmp/settings
  while read -r key value; do
    case $key in
      .hostname) name=$value ;;
      .user | .user.name) user=$value ;;
      .password | .chpasswd.users.password) hash=$value ;;
      *.nameservers.addresses) echo "nameserver $value" >>/etc/resolv.conf ;;
      *.addresses) ip address add "$value" dev eth0 ;;
      *.routes.via) gateways="$gateways $value" ;;
    esac
  done </tmp/settings
fi

for gateway in $gateways; do
  ip route add "$gateway" dev eth0
  ip route add default via "$gateway" dev eth0
done
echo "$name" >/proc/sys/kernel/hostname
# The one account is the superuser, whatever its name.
echo "$user:$hash:0:0::/root:/bin/sh" >/etc/passwd
