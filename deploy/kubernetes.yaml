# Push an image of the Dockerfile and name it below. Then make the Secret, and apply this file:
#   kubectl create secret generic left-center-right --from-literal=keys="$(left-center-right keygen)"
apiVersion: apps/v1
kind: Deployment
metadata:
  name: left-center-right
spec:
  selector:
    matchLabels: {app: left-center-right}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      labels: {app: left-center-right}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # The pause before the stop, then 8 seconds for requests in flight, and some to spare.
      terminationGracePeriodSeconds: 20
      volumes:
        - name: keys
          secret: {secretName: left-center-right}
      containers:
        - name: service
          image: left-center-right:2.3.0
          args: [serve, --host, 0.0.0.0, --workers, "1"]
          ports:
            - {name: http, containerPort: 8000}
          env:
            - {name: LCR_SECRET_KEYS_FILE, value: /run/secrets/left-center-right/keys}
          volumeMounts:
            - {name: keys, mountPath: /run/secrets/left-center-right, readOnly: true}
          # For one worker. Replicas add capacity: see docs/performance.md.
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 512Mi}
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 5
            timeoutSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            initialDelaySeconds: 10
            timeoutSeconds: 5
          lifecycle:
            # Requests keep arriving until every proxy has heard that the pod is going.
            preStop:
              exec: {command: [sleep, "5"]}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
---
apiVersion: v1
kind: Service
metadata:
  name: left-center-right
spec:
  selector: {app: left-center-right}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: left-center-right
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: left-center-right}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 80}
