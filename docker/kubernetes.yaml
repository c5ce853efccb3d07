# Chordae on several machines. The database, Valkey and the bucket are outside: see docs/packaging.md.
# Replace every example name and address, and the image.
apiVersion: v1
kind: ConfigMap
metadata: { name: chordae }
data:
  PUBLIC_URL: https://echo.example
  DICOM_ADDRESS: dicom.echo.example
  TRUST_PROXY: '1'
  ORTHANC_URL: http://chordae-orthanc:8042
  FILES_BUCKET: example-chordae-files
  FILES_REGION: ap-southeast-2
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: chordae-api }
spec:
  replicas: 2
  selector:
    matchLabels: { app: chordae, role: api }
  template:
    metadata:
      labels: { app: chordae, role: api }
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app: chordae, role: api }
      containers:
        - name: api
          image: registry.example/chordae:0.1.0
          envFrom: [{ configMapRef: { name: chordae } }, { secretRef: { name: chordae } }]
          env:
            - { name: ROLE, value: api }
          ports: [{ name: http, containerPort: 8080 }, { name: hl7, containerPort: 2575 }]
          # The port opens once migrations are done. /api/health would take every pod out when one shared part is down.
          readinessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 3 }
          startupProbe: { tcpSocket: { port: 8080 }, periodSeconds: 5, failureThreshold: 720 }
          livenessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 20 }
          lifecycle:
            # Until the ingress has stopped sending here.
            preStop: { exec: { command: [sleep, '5'] } }
          resources: { requests: { cpu: '1', memory: 2Gi }, limits: { memory: 4Gi } }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts: [{ name: data, mountPath: /data }, { name: tmp, mountPath: /tmp }]
      volumes:
        - { name: tmp, emptyDir: {} }
        - { name: data, emptyDir: {} }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: chordae-worker }
spec:
  replicas: 2
  selector:
    matchLabels: { app: chordae, role: worker }
  template:
    metadata:
      labels: { app: chordae, role: worker }
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app: chordae, role: worker }
      containers:
        - name: worker
          image: registry.example/chordae:0.1.0
          envFrom: [{ configMapRef: { name: chordae } }, { secretRef: { name: chordae } }]
          env:
            - { name: ROLE, value: worker }
          ports: [{ name: http, containerPort: 8080 }]
          readinessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 3 }
          startupProbe: { tcpSocket: { port: 8080 }, periodSeconds: 5, failureThreshold: 720 }
          livenessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 20 }
          resources: { requests: { cpu: '1', memory: 2Gi }, limits: { memory: 4Gi } }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts: [{ name: data, mountPath: /data }, { name: tmp, mountPath: /tmp }]
      volumes:
        - { name: tmp, emptyDir: {} }
        - { name: data, emptyDir: {} }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: chordae-orthanc }
spec:
  # Never more: its files are on its own volume.
  replicas: 1
  serviceName: chordae-orthanc
  selector:
    matchLabels: { app: chordae, role: orthanc }
  template:
    metadata:
      labels: { app: chordae, role: orthanc }
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: orthanc
          image: registry.example/chordae:0.1.0
          envFrom: [{ configMapRef: { name: chordae } }, { secretRef: { name: chordae } }]
          env:
            - { name: ROLE, value: orthanc }
            - { name: ORTHANC_URL, value: '' }
          ports: [{ name: rest, containerPort: 8042 }, { name: dicom, containerPort: 4242 }]
          readinessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 3 }
          startupProbe: { tcpSocket: { port: 8080 }, periodSeconds: 5, failureThreshold: 720 }
          livenessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 20 }
          resources: { requests: { cpu: 500m, memory: 1Gi }, limits: { memory: 4Gi } }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts: [{ name: data, mountPath: /data }, { name: tmp, mountPath: /tmp }]
      volumes:
        - { name: tmp, emptyDir: {} }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources: { requests: { storage: 1Ti } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: chordae-api }
spec:
  minAvailable: 1
  selector:
    matchLabels: { app: chordae, role: api }
---
apiVersion: v1
kind: Service
metadata: { name: chordae-api }
spec:
  selector: { app: chordae, role: api }
  ports: [{ name: http, port: 8080 }]
---
apiVersion: v1
kind: Service
metadata: { name: chordae-orthanc }
spec:
  selector: { app: chordae, role: orthanc }
  ports: [{ name: rest, port: 8042 }]
---
apiVersion: v1
kind: Service
metadata: { name: chordae-dicom }
spec:
  # Carts and practice systems are recognised by their addresses, so these two services keep them.
  type: LoadBalancer
  externalTrafficPolicy: Local
  loadBalancerSourceRanges: [192.0.2.0/24]
  selector: { app: chordae, role: orthanc }
  ports: [{ name: dicom, port: 4242 }]
---
apiVersion: v1
kind: Service
metadata: { name: chordae-hl7 }
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  loadBalancerSourceRanges: [192.0.2.0/24]
  selector: { app: chordae, role: api }
  ports: [{ name: hl7, port: 2575 }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
# Set its controller to allow WebSockets and bodies of any size, and to keep a browser on one pod.
metadata: { name: chordae }
spec:
  tls: [{ hosts: [echo.example], secretName: chordae-tls }]
  rules:
    - host: echo.example
      http:
        paths:
          - { path: /, pathType: Prefix, backend: { service: { name: chordae-api, port: { name: http } } } }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: chordae-orthanc }
spec:
  podSelector:
    matchLabels: { app: chordae, role: orthanc }
  ingress:
    - ports: [{ port: 4242 }, { port: 8080 }]
    - from: [{ podSelector: { matchLabels: { app: chordae } } }]
      ports: [{ port: 8042 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
# The API believes its caller's X-Forwarded-For, so no other pod may call it.
metadata: { name: chordae-api }
spec:
  podSelector:
    matchLabels: { app: chordae, role: api }
  ingress:
    - ports: [{ port: 2575 }]
    - from: [{ namespaceSelector: { matchLabels: { may-call-chordae: 'true' } } }]
      ports: [{ port: 8080 }]
